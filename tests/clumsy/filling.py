"""Fills a form in, by the fields that are drawn."""

from contextlib import suppress

from tests.clumsy.faults import OutOfReach
from vexil.web.forms.form import inner

_MISTYPED = "lots"


def _fields(phone, form):
    fields = phone.find("form => clumsy.fields(form)", form)
    return list(zip(fields, form.evaluate("form => clumsy.fields(form).map(clumsy.describe)"), strict=True))


def fill_in(phone, form, wish, untouched):
    """Enters the wish's answers, or none. Says whether the form then holds all that its prompt needs."""
    if untouched:
        return all(ask.default is not None or not ask.required for ask in wish.prompt.asks)
    wanted, entered = wish.inputs(), set()
    for field, drawn in _fields(phone, form):
        # A box may still be ticked from an earlier try, and spoil a loose prompt's answer.
        unasked = [] if drawn["type"] == "checkbox" and wish.prompt.loose else None
        if (values := wanted.get(drawn["name"], unasked)) is None:
            continue
        with suppress(OutOfReach):
            if drawn["type"] == "checkbox":
                phone.tick(field, drawn["value"] in values, wish.names)
            elif drawn["type"] == "radio":
                if drawn["value"] not in values:
                    continue
                phone.tick(field, True, wish.names)
            elif drawn["type"] == "select-one":
                if not field.evaluate("(box, to) => [...box].some((each) => each.value === to)", values[0]):
                    continue
                phone.reach(field, wish.names)
                phone.note(f"picks {values[0]} in {drawn['name']}")
                field.select_option(values[0])
            else:
                phone.type(field, values[0], wish.names)
            entered.add(drawn["name"])
    needed = [inner("f", ask.name) for ask in wish.prompt.asks if ask.required and ask.default is None]
    return all(any(f"{name}.".startswith(f"{each}.") for name in entered) for each in needed)


def write(phone, form, wish, rng):
    """Types some role-play text that appears nowhere else, and gives it."""
    for field, drawn in _fields(phone, form):
        if drawn["name"] == "say":
            text = f"For the banner {rng.randrange(10**9)}"
            with suppress(OutOfReach):
                phone.type(field, text, wish.names)
                return text
    return None


def mistype(phone, form, rng):
    """Types a word where a number is wanted."""
    numbers = [field for field in form.query_selector_all("input[inputmode]") if field.is_visible()]
    if numbers:
        phone.type(rng.choice(numbers), _MISTYPED)


def is_mistyped(button):
    """The word may be left from an earlier try, since forms keep what was typed."""
    return button.evaluate(
        "(button, word) => clumsy.fields(button.form).some((each) => each.value === word)", _MISTYPED
    )


def roll_by_hand(phone, rng, tired):
    """Types the faces that the page asks for, and gives the button that goes on. None if it asks for none."""
    if tired:
        return phone.page.query_selector("form:has(.question) [name=vexil_rolls]")
    dice = phone.page.query_selector_all(".question input[name=dice]:not([type=hidden])")
    for die in dice:
        phone.type(die, str(rng.randint(1, int(die.get_attribute("max")))))
    return dice[0].evaluate_handle("die => die.form.querySelector('.primary')").as_element() if dice else None
