"""Schemathesis, against the service's own OpenAPI document."""

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import checks
from schemathesis.specs.openapi import checks as openapi_checks

from dealpool.service import create_app
from tests.service.support import AUTHORISED, FAMILIES, TOKEN, sample, serving, stocked

ROUTES = [
    "GET /v1/deals",
    "GET /v1/deals/random",
    "GET /v1/deals/{id}",
    "GET /v1/daily",
    "GET /v1/deals/{id}/solution",
    "POST /v1/deals/{id}/replay",
    "POST /v1/deals/{id}/hint",
    "POST /v1/hint",
    "POST /v1/deals/{id}/results",
    "PUT /v1/deals/{id}/tags/{tag}",
    "DELETE /v1/deals/{id}/tags/{tag}",
    "GET /v1/games",
    "GET /v1/games/{name}",
    "GET /v1/stats",
    "GET /v1/about",
    "GET /healthz",
]
# No schema can say which lines are legal, so a request that fits it may still get a 422.
CHECKS = [
    checks.not_a_server_error,
    openapi_checks.status_code_conformance,
    openapi_checks.content_type_conformance,
    openapi_checks.response_headers_conformance,
    openapi_checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def document(tmp_path_factory):
    with stocked(tmp_path_factory.mktemp("schema") / "pool.db") as pool:
        pool.tag(sample("scorpion")[0], difficulty="hard")
        with serving(create_app(pool, token=TOKEN, hide_solutions=True)) as address:
            yield schemathesis.openapi.from_url(f"{address}/openapi.json")


@pytest.mark.parametrize("route", ROUTES)
def test_no_request_gets_a_server_error_or_an_answer_outside_the_schema(document, route):
    method, path = route.split()
    cases = [document[path][method].as_strategy(mode) for mode in schemathesis.GenerationMode]

    @settings(max_examples=25)
    @given(st.one_of(cases), st.sampled_from(FAMILIES))
    def check(case, game):
        case.call_and_validate(headers=AUTHORISED, checks=CHECKS)
        if "{id}" in path:  # A made-up id would stop every request at 404.
            case.path_parameters["id"] = sample(game)[0]
            case.call_and_validate(headers=AUTHORISED, checks=CHECKS)

    check()


def test_the_document_has_every_route(document):
    assert {operation.ok().label for operation in document.get_all_operations()} == set(ROUTES)
