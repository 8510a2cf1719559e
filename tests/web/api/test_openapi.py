import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
)

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


def test_no_request_causes_a_server_error_or_an_undocumented_reply(server, instructor, subtests):
    schema = schemathesis.openapi.from_dict(instructor.get("/openapi.json").json())
    sending = {
        "base_url": server.url,
        "headers": {"Authorization": instructor.headers["Authorization"]},
    }

    def check(operation):
        @settings(max_examples=10, suppress_health_check=list(HealthCheck))
        @given(st.one_of([operation.as_strategy(mode) for mode in GenerationMode]))
        def send(case):
            case.call_and_validate(**sending, checks=CHECKS)
            if "slug" in case.path_parameters:  # An invented slug gets no further than a 404.
                case.path_parameters.update(slug="mse", step="mean")
                case.call_and_validate(**sending, checks=CHECKS)

        send()

    for result in schema.get_all_operations():
        with subtests.test(result.ok().label):
            check(result.ok())
