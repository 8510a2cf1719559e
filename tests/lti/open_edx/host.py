"""Serves Open edX's LTI views, from the package `lti-consumer-xblock`, for one course.

That package is under the AGPL, so this program runs apart from mlkata, in an environment of its
own. It supplies what the rest of Open edX would: users, a course, a page and a gradebook.

    python host.py TOOL_URL DATABASE_FILE     prints the values for `mlkata lti add`, as JSON
"""

import json
import sys
from html import escape
from socketserver import ThreadingMixIn
from types import SimpleNamespace
from wsgiref.simple_server import WSGIServer, make_server

import django
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse, JsonResponse
from django.urls import include, path

TOOL, DATABASE = sys.argv[1:]
COURSE = "course-v1:mlkata+ML101+2027"
BLOCK = "block-v1:mlkata+ML101+2027+type@lti_consumer+block@one"
STUDENTS = 230


class Threaded(ThreadingMixIn, WSGIServer):
    daemon_threads = True


def anonymous(get_response):
    def middleware(request):
        request.user = None
        return get_response(request)

    return middleware


server = make_server("127.0.0.2", 0, None, Threaded)
URL = f"http://127.0.0.2:{server.server_port}"
settings.configure(
    SECRET_KEY="for tests",
    ALLOWED_HOSTS=["*"],
    ROOT_URLCONF=__name__,
    MIDDLEWARE=[f"{__name__}.anonymous"],
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "lti_consumer"],
    MIGRATION_MODULES={"auth": None, "contenttypes": None, "lti_consumer": None},
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATABASE}},
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
    LMS_ROOT_URL=URL,
    PLATFORM_NAME="Open edX",
    USAGE_ID_PATTERN=r"(?P<usage_id>[^/]+)",
)
django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)

from lti_consumer import api, data, models  # noqa: E402
from lti_consumer.plugin import compat  # noqa: E402
from opaque_keys.edx.keys import UsageKey  # noqa: E402

gradebook = {}
roles = {0: "instructor"} | dict.fromkeys(range(1, STUDENTS + 1), "student")
block = SimpleNamespace(
    display_name="Homework",
    context_id=COURSE,
    lti_1p3_passport_id=None,
    scope_ids=SimpleNamespace(usage_id=BLOCK),
    weight=10,
    has_score=True,
    is_past_due=lambda: False,
    max_score=lambda: 10,
    set_user_module_score=lambda user, score, most, _: gradebook.update({user: score * most}),
)
compat.load_enough_xblock = compat.load_block_as_user = lambda location: block
compat.get_user_from_external_user_id = str
compat.user_has_studio_write_access = lambda user, course: True
compat.merge_course_forum_roles = lambda course, members: members
compat.get_course_members = lambda course: {
    number: {"id": number, "roles": [role], "name": f"Member {number}"}
    for number, role in roles.items()
}
compat.batch_get_or_create_externalids = lambda users: {
    number: SimpleNamespace(external_user_id=f"user-{number}") for number in roles
}

models.CourseAllowPIISharingInLTIFlag.objects.create(course_id=COURSE, enabled=True)
component = models.LtiConfiguration.objects.create(
    version="lti_1p3",
    config_store="CONFIG_ON_DB",
    location=UsageKey.from_string(BLOCK),
    lti_1p3_oidc_url=f"{TOOL}/lti/login",
    lti_1p3_launch_url=f"{TOOL}/lti/launch",
    lti_advantage_enable_nrps=True,
    lti_advantage_deep_linking_enabled=True,
    lti_advantage_deep_linking_launch_url=f"{TOOL}/lti/launch",
)
component.lti_1p3_passport.lti_1p3_tool_keyset_url = f"{TOOL}/lti/jwks"
component.lti_1p3_passport.save()


def launch_data(number):
    return data.Lti1p3LaunchData(
        user_id=number,
        external_user_id=f"user-{number}",
        user_role=roles[number],
        config_id=component.config_id,
        resource_link_id=BLOCK,
        context_id=COURSE,
        context_type=["course_offering"],
        context_title="Machine Learning 101",
    )


def unit(request, number):
    """A page with the component in its frame. With `?choose`, it is Studio's Deep Linking."""
    if "choose" in request.GET:
        address = api.get_lti_1p3_launch_start_url(launch_data(number), deep_link_launch=True)
    else:
        address = api.get_lti_1p3_content_url(launch_data(number))
    frame = f'<iframe name="tool" src="{escape(address)}" width="1200" height="700"></iframe>'
    return HttpResponse(frame)


urlpatterns = [
    path("api/", include("lti_consumer.plugin.urls")),
    path("unit/<int:number>", unit),
    path("gradebook", lambda request: JsonResponse(gradebook)),
]

print(json.dumps({"issuer": URL, **api.get_lti_1p3_launch_info(launch_data(0))}), flush=True)
server.set_app(get_wsgi_application())
server.serve_forever()
