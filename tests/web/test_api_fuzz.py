"""Schemathesis sends the API what its own schema allows, and what it does not."""

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.club import member, order, stored_game
from tests.depth import DEPTH
from vexil.club.people import accounts

EXAMPLES = 6 * DEPTH
ORDERS = ["fire", "join", "concede", "resolve", "undo", "correct", "rewind", "extend", "set_options"]


@pytest.mark.django_db(transaction=True)
def test_no_request_gives_a_server_error():
    row = stored_game(referee="ana", hand_dice=True)
    order(row, "referee", "resolve")
    headers = {"Authorization": f"Bearer {accounts.issue_token(member('ana'), 'fuzz')}"}
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    # Made-up names would all stop at "no such game", so most requests get real ones.
    real = {"game_id": row.pk, "ruleset": "space-combat", "kind": "ship"}
    statuses = set()

    for path, methods in schema.raw_schema["paths"].items():
        for method in methods:
            operation = schema[path][method]
            cases = st.one_of(
                *(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)
            )

            @settings(
                max_examples=EXAMPLES,
                derandomize=True,
                database=None,
                deadline=None,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            @given(cases, st.sampled_from([*ORDERS, None]), st.sampled_from(["ana", "referee"]))
            def send(case, do, seat):
                if do and case.path_parameters:
                    case.path_parameters |= {
                        name: real[name] for name in case.path_parameters if name in real
                    }
                if do and isinstance(case.body, dict) and "do" in case.body:
                    case.body |= {"do": do, "seat": seat}
                answer = case.call(headers=headers)
                assert answer.status_code < 500, (
                    f"{case.method} {case.formatted_path} {case.query} {case.body!r}"
                )
                statuses.add(answer.status_code)

            send()
    assert {200, 404, 422} <= statuses
