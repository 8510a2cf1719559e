"""Adding platforms, by command and by Dynamic Registration, and the guard on our requests."""

import asyncio
import re
import time
from contextlib import closing

import pytest

from mlkata.lti import client as requests
from mlkata.lti.addresses import origin_of
from mlkata.lti.errors import LtiError
from tests.lti.stand_ins import CLAIM, GRADEBOOK, ROSTER, TOOL, Canvas, Moodle, Site
from tests.lti.visits import attempt, command, launch, refusal, teach, text_of
from tests.servers import eventually, serve
from tests.web.api.samples import PROBLEMS, submit


def framers(client):
    return client.get("/").headers["content-security-policy"].partition("frame-ancestors ")[2]


def invite(server, platform):
    return command(server, "invite", platform.name, "--public-url", server.url).stdout.strip()


def test_nothing_is_exposed_or_loaded_until_a_platform_is_added(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    with serve(tmp_path, "--problems", PROBLEMS) as server:
        client = server.client()
        submit(client)
        for path in ("jwks", "login", "register"):
            assert client.get(f"/lti/{path}").status_code == 404
        assert client.post("/lti/launch").status_code == 404
        assert framers(client) == "'none'"
        imported = set(re.findall(r"\| +(\w+)$", server.log(), re.MULTILINE))
    assert imported & {"fastapi", "jwt", "httpx"} == {"fastapi"}


def test_only_registered_platforms_may_frame_us(server, canvas):
    client = server.client()
    eventually(lambda: set(framers(client).split()) == {canvas.url, canvas.school})
    assert "form-action 'self';" in client.get("/").headers["content-security-policy"]
    command(server, "remove", canvas.name)
    eventually(lambda: framers(client) == "'none'")


@pytest.mark.parametrize("kind", [Canvas, Moodle])
def test_a_platform_registers_itself_once(server, new_platform, kind):
    platform = new_platform(kind)
    address = platform.registering(invite(server, platform))
    browser = server.client(headers={"Referer": f"{platform.school}/admin"})
    assert "is connected" in text_of(browser.get(address))
    assert browser.get(address).status_code == 404
    assert platform.requests.count("/register") == 1
    assert ("placements" in platform.registration[TOOL]["messages"][0]) == (kind is Canvas)
    submit(launch(server, platform, "one", problem="mse"))
    assert eventually(lambda: platform.mark("one")) == 100
    assert "Name of one" in teach(server, platform).members()
    elsewhere = {f"{CLAIM}deployment_id": "8"}
    assert "deployment" in refusal(attempt(server, platform, "one", claims=elsewhere).reply)


def test_a_failed_registration_says_why_and_keeps_its_link(server, new_platform, administrator):
    moodle, browser = new_platform(Moodle), server.client()
    page = administrator.post("/teach/lti", data={"name": moodle.name}).text
    address = moodle.registering(re.search(r'value="(\S+invitation=\S+)"', page)[1])
    assert browser.get(address.replace("invitation=", "invitation=x")).status_code == 404
    assert moodle.requests == []
    _, genuine = moodle.on_configuration(None)
    for answer, cause in [
        ((200, genuine | {"issuer": "https://other.example.org"}), "not served by its issuer"),
        ((200, genuine | {"jwks_uri": "http://other.example.org"}), "must use HTTPS"),
        ((200, "<html>"), "configuration cannot be used"),
        ((500, "Broken"), "answered 500"),
    ]:
        moodle.before = lambda request, answer=answer: answer
        reply = browser.get(address, headers={"Referer": moodle.url})
        assert cause in refusal(reply)
        assert reply.headers["content-security-policy"].endswith(f"frame-ancestors {moodle.url}")
    moodle.before = lambda request: None
    assert browser.get(address).status_code == 200


def test_the_commands_refuse_what_would_confuse_two_platforms(server, moodle):
    options = moodle.options()
    for arguments, cause in [
        (["add", "another", *options], "already added"),
        (["add", moodle.name, *options, "--issuer", "https://lms.example.org"], "another name"),
        (["add", "another", *options, "--keys-url", "http://lms.example.org"], "HTTPS"),
        (["invite", moodle.name, "--public-url", server.url], "already called"),
        (["remove", "unknown"], "No platform"),
    ]:
        refused = command(server, *arguments)
        assert (refused.exit_code, cause in refused.output) == (2, True), refused.output
    assert command(server, "list").stdout.split("\t")[:2] == [moodle.name, moodle.url]


def test_marks_still_arrive_after_our_key_is_rotated(server, moodle):
    client = server.client()
    [old, *_] = client.get("/lti/jwks").json()["keys"]
    assert command(server, "rotate").exit_code == 0
    new, kept = client.get("/lti/jwks").json()["keys"]
    assert kept == old != new
    assert set(new) == {"kty", "n", "e", "kid", "alg", "use"}
    submit(launch(server, moodle, "one", problem="mse"))
    assert eventually(lambda: moodle.mark("one")) == 100


@pytest.mark.parametrize(
    "address",
    [
        "http://lms.example.org",
        "http://127.0.0.1.example.org",
        "http://127.0.0.1@lms.example.org",
        "https://lms.example.org\\@other.example.org",
        "https://lms.example.org; script-src *",
        "https://*.example.org",
        "https://lms.example.org:99999",
        "https://lms.example.org/\n",
        "javascript:alert(1)",
    ],
)
def test_an_unsafe_address_is_refused(address):
    with pytest.raises(LtiError):
        origin_of(address)


def test_nothing_is_sent_to_an_address_until_it_is_registered(server, moodle):
    asked = []
    with closing(Site("127.0.0.4", lambda request: asked.append(request) or (200, {}))) as other:
        taught = teach(server, moodle)
        eventually(lambda: "last read" in taught.status())
        claims = {
            GRADEBOOK: {"lineitem": f"{other.url}/item"},
            ROSTER: {"context_memberships_url": f"{other.url}/roster"},
        }
        submit(launch(server, moodle, "one", problem="mse", claims=claims))
        taught.update()
        eventually(lambda: taught.status().count("not a registered address") == 2)
        assert asked == []
        command(server, "allow", moodle.name, other.url)
        taught.update()
        eventually(lambda: {it.path for it in asked} == {"/item/scores", "/roster"})
        eventually(lambda: "Stuck" not in taught.status())


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda request: (302, "", {"Location": "/elsewhere"}), "answered 302"),
        (lambda request: (200, "x" * (requests.REPLY_BYTES + 1)), "more than 4 MiB"),
        (lambda request: time.sleep(1) or (200, {}), "did not answer"),
    ],
)
def test_a_request_follows_no_redirect_and_has_limits(monkeypatch, answer, cause):
    if cause == "did not answer":
        monkeypatch.setattr(requests, "REQUEST_SECONDS", 0.1)

    async def ask(address):
        client = requests.Client(signer=None)
        try:
            await client.request("GET", address)
        finally:
            await client.close()

    with closing(Site("127.0.0.4", answer)) as site, pytest.raises(LtiError, match=cause):
        asyncio.run(ask(site.url))
