"""What a page calls a thing can be typed in place of its id."""

import pytest
from django.test import RequestFactory

from vexil import catalogue
from vexil.kernel.records import asks_of
from vexil.web.forms import Form

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "Cadian 90th", "cadian-90th"),
        ("en", "sisters of battle", "sisters"),
        ("fr", "Garde impériale", "imperial-guard"),
        ("en", "dark-eldar", "dark-eldar"),
        ("en", "Orks", "Orks"),
    ],
)
def test_a_faction_is_known_by_its_name(language, typed, meant):
    city = catalogue.ruleset("city-campaign")
    armies = next(ask for ask in asks_of(city.setup) if ask.name == "armies")
    form = Form([ask for ask in armies.row.asks if ask.name == "faction"], city)
    form.read(RequestFactory().post("/", {"f.faction": typed}, headers={"Accept-Language": language}))
    assert form.values == {"faction": meant}
