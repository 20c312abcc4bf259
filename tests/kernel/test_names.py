import pytest

from vexil.kernel import name_key, spelling


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Bob", "bob"),
        ("Écorcheurs", "ecorcheurs"),
        ("Hunter’s Band", "Hunter's Band"),
        ("D´Arc", "d' arc"),
        ("Space Marines", "space-marines"),
        ("Cœur  de\u00a0lion", " Coeur de Lion "),
        ("Mk 2", "Mk2"),
        ("Straße", "STRASSE"),
    ],
)
def test_names_that_are_the_same(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Squad 1 1", "Squad 11"), ("Empir", "Empire"), ("-1", "1"), ("A+", "A"), ("ガ", "カ"), ("?", "!")],
)
def test_names_that_differ(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Ecu", "Ecu"), ("Écu", "Écu"), ("ÉCU", "Écu"), ("ecu", "Ecu"), ("Ècu", None), ("d’arc", "D'Arc")],
)
def test_the_closest_spelling_wins_among_twins(typed, meant):
    assert spelling(typed, ["Ecu", "Écu", "D'Arc"]) == meant
