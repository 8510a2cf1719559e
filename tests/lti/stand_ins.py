"""Small platforms on loopback that behave as Canvas and Moodle do, going by their source and docs.

They check what those check, and they check our signatures and claims as strictly as LTI allows.
"""

import json
import secrets
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

SPEC = "https://purl.imsglobal.org/spec"
CLAIM = f"{SPEC}/lti/claim/"
CHOICE = f"{SPEC}/lti-dl/claim/"
GRADEBOOK = f"{SPEC}/lti-ags/claim/endpoint"
ROSTER = f"{SPEC}/lti-nrps/claim/namesroleservice"
TOOL = f"{SPEC}/lti-tool-configuration"
EXTENSION = "https://canvas.instructure.com/lti/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/"
LEARNER, INSTRUCTOR = f"{ROLE}membership#Learner", f"{ROLE}membership#Instructor"
ASSISTANT = f"{ROLE}membership/Instructor#TeachingAssistant"


@cache
def private_key(name):
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    return jwt.PyJWK(RSAAlgorithm.to_jwk(key, as_dict=True))


class Site:
    """Serves `answer(request)`, which gives a status, a body and perhaps headers."""

    def __init__(self, host, answer):
        class Handler(BaseHTTPRequestHandler):
            def respond(self):
                address = urlsplit(self.path)
                body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
                fields = dict(parse_qsl(address.query) + parse_qsl(body))
                request = SimpleNamespace(
                    path=address.path, fields=fields, body=body, headers=self.headers
                )
                status, content, *headers = answer(request)
                kind = "text/html" if isinstance(content, str) else "application/json"
                data = (content if isinstance(content, str) else json.dumps(content)).encode()
                with suppress(ConnectionError):
                    self.send_response(status)
                    for header in {"Content-Type": kind, **dict(*headers)}.items():
                        self.send_header(*header)
                    self.end_headers()
                    self.wfile.write(data)

            do_GET = do_POST = respond  # noqa: N815

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer((host, 0), Handler)
        self.url = f"http://{host}:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def posting_page(address, fields, target="_self"):
    inputs = "".join(
        f'<input type="hidden" name="{name}" value="{escape(value)}">'
        for name, value in fields.items()
    )
    form = f'<form method="post" action="{address}" target="{target}">{inputs}</form>'
    return form + "<script>document.forms[0].submit()</script>"


class StandIn:
    """What every platform does. `url` is its issuer, and `school` is where its courses are."""

    product = ""
    login_extras = ()

    def __init__(self, tool_url):
        self.tool_url = tool_url
        self.name, self.client_id = secrets.token_hex(4), secrets.token_hex(4)
        self.deployment, self.key_name = "7", "first"
        self.people, self.gradebook, self.scores, self.chosen = {}, {}, [], []
        self.requests, self.tokens, self.used, self.launches = [], {}, set(), {}
        self.registration = None
        self.before = lambda request: None
        """May answer in the platform's place."""
        self.sites = [Site("127.0.0.2", self.answer)]
        self.url = self.school = self.sites[0].url

    def close(self):
        for site in self.sites:
            site.close()

    def options(self):
        """Those of `mlkata lti add`."""
        return [
            *("--issuer", self.url, "--client-id", self.client_id),
            *("--deployment", self.deployment, "--auth-url", f"{self.url}/auth"),
            *("--token-url", f"{self.url}/token", "--keys-url", f"{self.url}/keys"),
            *(("--site", self.school) if self.school != self.url else ()),
        ]

    def enrol(self, user, *roles, course="course-1", **details):
        member = {"user_id": user, "roles": [*roles] or [LEARNER], "name": f"Name of {user}"}
        self.people.setdefault(course, {})[user] = member | details

    def start(self, user, course="course-1", link="link-1", choosing=False, claims=(), **custom):
        """The fields of a login. Whoever is not in the course yet is enrolled as a student."""
        if user not in self.people.get(course, {}):
            self.enrol(user, course=course)
        person = self.people[course][user]
        message = {
            "iss": self.url,
            "aud": self.client_id,
            "sub": user,
            "name": person.get("name"),
            "email": person.get("email"),
            f"{CLAIM}roles": person["roles"],
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}deployment_id": self.deployment,
            f"{CLAIM}context": {"id": course, "title": f"Title of {course}"},
            f"{CLAIM}tool_platform": {"product_family_code": self.product},
            f"{CLAIM}custom": custom or [],
            ROSTER: {"context_memberships_url": f"{self.school}/roster/{course}"},
        }
        if choosing:
            message[f"{CLAIM}message_type"] = "LtiDeepLinkingRequest"
            message[f"{CHOICE}deep_linking_settings"] = {
                "deep_link_return_url": f"{self.school}/chosen",
                "accept_types": ["ltiResourceLink"],
                "accept_multiple": choosing == "several",
                "data": "to be echoed",
            }
        else:
            message[f"{CLAIM}message_type"] = "LtiResourceLinkRequest"
            message[f"{CLAIM}resource_link"] = {"id": link, "title": None}
            message[GRADEBOOK] = {"lineitem": self.line_item(course, link)}
        self.launches[hint := secrets.token_hex(8)] = message | dict(claims)
        fields = {"iss": self.url, "login_hint": user, "client_id": self.client_id}
        return fields | {"lti_message_hint": hint} | dict(self.login_extras)

    def page(self, *arguments, **keywords):
        """The address of a course's page, with a launch in its frame."""
        return f"{self.school}/page?{urlencode(self.start(*arguments, **keywords))}"

    def sign(self, claims):
        return jwt.encode(claims, private_key(self.key_name), "RS256", {"kid": self.key_name})

    def from_the_tool(self, token, audience):
        keys = httpx.get(f"{self.tool_url}/lti/jwks", trust_env=False, verify=False).json()
        key = jwt.PyJWKSet.from_dict(keys)[jwt.get_unverified_header(token)["kid"]]
        required = {"require": ["exp", "iat"]}
        return jwt.decode(token, key, ["RS256"], required, audience=audience, issuer=self.client_id)

    def answer(self, request):
        self.requests.append(request.path)
        action, *rest = request.path.strip("/").split("/")
        return self.before(request) or getattr(self, f"on_{action}", self.on_other)(request, *rest)

    def on_other(self, request, *_):
        return 404, {}

    def on_page(self, request):
        login = posting_page(f"{self.tool_url}/lti/login", request.fields, "tool")
        return 200, f'<iframe name="tool" style="width:99%;height:95vh"></iframe>{login}'

    def on_keys(self, request):
        key = RSAAlgorithm.to_jwk(private_key(self.key_name).key.public_key(), as_dict=True)
        return 200, {"keys": [key | {"kid": self.key_name}]}

    def on_auth(self, request):
        fields = request.fields
        expected = {
            "scope": "openid",
            "response_type": "id_token",
            "response_mode": "form_post",
            "prompt": "none",
            "client_id": self.client_id,
            "redirect_uri": f"{self.tool_url}/lti/launch",
        }
        message = self.launches.pop(fields["lti_message_hint"], None)  # In Moodle it works once.
        if not message or not expected.items() <= fields.items():
            return 400, "invalid_request"
        now = int(time.time())
        token = self.sign({"iat": now, "exp": now + 60, "nonce": fields["nonce"]} | message)
        answer = {"id_token": token, "state": fields["state"], **dict(self.login_extras)}
        return 200, posting_page(fields["redirect_uri"], answer)

    def on_token(self, request):
        claims = self.from_the_tool(request.fields["client_assertion"], f"{self.url}/token")
        if claims["sub"] != self.client_id or claims["jti"] in self.used:
            return 400, {"error": "invalid_client"}
        self.used.add(claims["jti"])
        self.tokens[token := secrets.token_hex(8)] = request.fields["scope"]
        return 200, {"access_token": token, "token_type": "Bearer", "expires_in": 3600}

    def may(self, request, scope):
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        return self.tokens.get(token, "").endswith(scope)

    def on_chosen(self, request):
        claims = self.from_the_tool(request.fields["JWT"], self.url)
        assert claims[f"{CHOICE}data"] == "to be echoed"
        assert claims[f"{CLAIM}deployment_id"] == self.deployment
        assert claims[f"{CLAIM}message_type"] == "LtiDeepLinkingResponse"
        self.chosen = claims[f"{CHOICE}content_items"]
        return 200, "<p>Saved in the course</p>"

    def on_roster(self, request, course):
        if not self.may(request, "contextmembership.readonly"):
            return 401, {}
        everyone = [self.listed(it) for it in self.people[course].values()]
        start, size = int(request.fields.get("from", 0)), self.page_size(request)
        links = f'<{self.school}{request.path}?from=0>; rel="first"'
        if start + size < len(everyone):
            following = urlencode({"from": start + size, "limit": size})
            links += f',<{self.school}{request.path}?{following}>; rel="next"'
        page = {"context": {"id": course}, "members": everyone[start : start + size]}
        return 200, page, {"Link": links}

    def on_configuration(self, request):
        return 200, {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/auth",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "registration_endpoint": f"{self.url}/register",
            f"{SPEC}/lti-platform-configuration": {"product_family_code": self.product},
        }

    def on_register(self, request):
        if request.headers["authorization"] != "Bearer for-registering":
            return 401, {}
        given = json.loads(request.body)
        needed = {"initiate_login_uri", "redirect_uris", "client_name", "jwks_uri", "scope"}
        assert needed <= given.keys()
        assert {"domain", "target_link_uri", "messages", "claims"} <= given[TOOL].keys()
        assert given["token_endpoint_auth_method"] == "private_key_jwt"
        assert "id_token" in given["response_types"]
        self.registration = given
        return 200, given | {"client_id": self.client_id}

    def registering(self, invitation):
        """The address that the platform opens in a frame, given what was pasted."""
        added = {
            "openid_configuration": f"{self.url}/configuration",
            "registration_token": "for-registering",
        }
        return f"{invitation}&{urlencode(added)}"

    def on_registering(self, request):
        address = escape(self.registering(request.fields["pasted"]))
        script = "addEventListener('message', e => document.title = e.data.subject)"
        return 200, f'<iframe name="tool" src="{address}"></iframe><script>{script}</script>'

    def received(self, request, course):
        """The score in a request, and whether its user is a student of the course."""
        assert request.headers["content-type"] == "application/vnd.ims.lis.v1.score+json"
        self.scores.append(score := json.loads(request.body))
        return score, LEARNER in self.people[course].get(score["userId"], {}).get("roles", ())

    def mark(self, user, link="link-1", course="course-1"):
        """What the gradebook shows, in percent."""
        return self.gradebook.get((course, link, user), {}).get("percent")


_STORAGE = """<script>
const kept = {};
addEventListener("message", ({ data, source, origin }) => {
  const key = origin + data.key;
  if (data.subject === "lti.put_data") kept[key] = data.value;
  source.postMessage({ ...data, subject: data.subject + ".response", value: kept[key] }, origin);
});
</script>"""


class Canvas(StandIn):
    """Hosted Canvas: the issuer is every school's, and courses are at the school's own address."""

    product = "canvas"
    login_extras = (("lti_storage_target", "post_message_forwarding"),)

    def __init__(self, tool_url):
        super().__init__(tool_url)
        self.sites.append(Site("127.0.0.3", self.answer))
        self.school = self.sites[1].url

    def line_item(self, course, link):
        return f"{self.school}/items/{course}/{link}"

    def page_size(self, request):
        return 50

    def listed(self, person):
        return person | {"status": person.get("status", "Active")}

    def on_page(self, request):
        frame = f'<iframe name="post_message_forwarding" src="{self.url}/storage" hidden></iframe>'
        status, page = super().on_page(request)
        return status, frame + page.replace("<script>", "<script>onload = () => ")

    def on_storage(self, request):
        return 200, _STORAGE

    def on_configuration(self, request):
        if request.headers["authorization"] != "Bearer for-registering":
            return 401, {}
        return super().on_configuration(request)

    def start(self, *arguments, **keywords):
        fields = super().start(*arguments, **keywords)
        if self.registration and self.registration[TOOL].get(f"{EXTENSION}privacy_level") is None:
            self.launches[fields["lti_message_hint"]] |= {"name": None, "email": None}
        return fields

    def on_items(self, request, course, link, action):
        if not self.may(request, "score" if action == "scores" else "result.readonly"):
            return 401, {}
        if action == "results":
            percent = self.mark(user := request.fields["user_id"], link, course)
            result = {"userId": user, "resultScore": percent, "resultMaximum": 100}
            return 200, [] if percent is None else [result]
        score, is_student = self.received(request, course)
        if not is_student:
            return 422, {"errors": {"message": "User not found in course or is not a student"}}
        if not score.get("scoreMaximum"):
            return 422, {"errors": {"message": "ScoreMaximum not supplied"}}
        cell = self.gradebook.setdefault((course, link, score["userId"]), {})
        at = datetime.fromisoformat(score["timestamp"])
        if at < cell.get("at", at):
            return 400, {"errors": {"message": "timestamp before last updated timestamp"}}
        extension = score.get(f"{EXTENSION}submission", {})
        if extension.get("new_submission", True):
            cell["attempts"] = cell.get("attempts", 0) + 1
            cell["submitted_at"] = score.get("submission", {}).get("submittedAt")
        cell["at"] = at
        # The flag spares any mark that is there, whoever gave it.
        is_spared = extension.get("prioritize_non_tool_grade") and "percent" in cell
        if score["gradingProgress"] == "FullyGraded" and not is_spared:
            cell["percent"] = 100 * score["scoreGiven"] / score["scoreMaximum"]
        return 200, {}

    def teacher_marks(self, user, percent):
        cell = self.gradebook.setdefault(("course-1", "link-1", user), {})
        cell |= {"percent": percent, "at": datetime.now(UTC)}


class Moodle(StandIn):
    product = "moodle"

    def line_item(self, course, link):
        return f"{self.url}/items/{course}/{link}/lineitem?type_id={self.deployment}"

    def page_size(self, request):
        return int(request.fields.get("limit", 10**6))

    def listed(self, person):
        return person | {"roles": [role.rpartition("#")[2] for role in person["roles"]]}

    def on_register(self, request):
        status, answer = super().on_register(request)
        return status, answer | {TOOL: {"deployment_id": self.deployment}}

    def on_items(self, request, course, link, *rest):
        if rest != ("lineitem", "scores") or request.fields.get("type_id") != self.deployment:
            return 404, {}
        if not self.may(request, "score"):
            return 401, {}
        score, is_student = self.received(request, course)
        if not is_student:
            return 400, "Incorrect score received"
        cell = self.gradebook.setdefault((course, link, score["userId"]), {})
        second = int(datetime.fromisoformat(score["timestamp"]).timestamp())
        if second <= cell.get("second", 0):
            cell["conflicts"] = cell.get("conflicts", 0) + 1
            return 409, "Refusing score with an earlier timestamp"
        is_final = score["gradingProgress"] == "FullyGraded"
        percent = 100 * score["scoreGiven"] / score["scoreMaximum"] if is_final else None
        cell |= {"second": second, "percent": percent}
        return 200, ""
