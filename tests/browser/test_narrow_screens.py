"""No page is wider than a phone, with the longest names, in ordinary and in double-sized text."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.site import PHONE, go, press, serving
from vexil import catalogue
from vexil.formats.reading.gamefile import GameFile
from vexil.kernel import REFEREE

LONGEST = "W" * 120
MOST_SHEETS_OF_A_KIND = 2
NAMING_FIELDS = {"name", "title", "player", "side", "location", "class", "army", "faction"}

# Drawings are laid out on the server and scale to fit, so their texts are left as they are.
LENGTHEN = """([names, longest]) => {
  const escaped = names.map((name) => name.replace(/[^\\w\\s]/g, "\\\\$&"));
  const anyName = new RegExp(`(?<!\\\\w)(${escaped.join("|")})(?!\\\\w)`, "g");
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.parentElement.closest("svg")) text.data = text.data.replace(anyName, longest);
  }
  return document.body.textContent.includes(longest);
}"""

# The outermost things that stick out, less those that a box of their own scrolls or clips.
STICKING_OUT = """(size) => {
  document.documentElement.style.fontSize = size;
  for (const details of document.querySelectorAll("details")) details.open = true;
  const screen = document.documentElement.clientWidth;
  const found = new Set();
  const label = (node) => [node.localName, ...node.classList].join(".");
  const visit = (node) => {
    const box = node.getBoundingClientRect();
    const holdsItsOwn = getComputedStyle(node).overflowX !== "visible";
    if (box.width > 1 && (box.right > screen + 1 || box.left < -1))
      return found.add(`${label(node.parentElement)} > ${label(node)}`);
    if (holdsItsOwn || node.localName === "svg") return;
    const before = found.size;
    for (const child of node.children) visit(child);
    if (found.size === before && box.left + node.scrollWidth > screen + 1)
      found.add(`text of ${label(node)}`);
  };
  if (document.documentElement.scrollWidth > screen) visit(document.body);
  return [...found];
}"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with serving(browser, tmp_path_factory.mktemp("narrow"), "--demo") as site:
        yield site


@pytest.fixture(scope="module")
def phone(site):
    # French has the longest words.
    page = site.owner(LONGEST, PHONE, locale="fr")
    # A hidden page asks for no updates, which would put the short names back.
    page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    return page


def names_in(value):
    if isinstance(value, dict):
        for key, inner in value.items():
            if isinstance(inner, dict) and key[:1].isupper():
                yield key
            yield from [inner] if key in NAMING_FIELDS and isinstance(inner, str) else names_in(inner)
    elif isinstance(value, list):
        for inner in value:
            yield from names_in(inner)


def faults(page, address, names):
    assert page.goto(address).ok, address
    assert page.evaluate(LENGTHEN, [sorted(names, key=len, reverse=True), LONGEST])
    return sticking_out(page, address)


def sticking_out(page, place):
    return [
        f"{place} at {size}: {each}"
        for size in ("100%", "200%")
        for each in page.evaluate(STICKING_OUT, size)
    ]


def links(page, selector):
    return page.locator(selector).evaluate_all("links => links.map((link) => link.getAttribute('href'))")


def demos_in_order():
    """As the home page lists them."""
    files = [
        (each.id, path) for each in catalogue.rulesets() for path in catalogue.folder(each).glob("demo*.yaml")
    ]
    return sorted((id, GameFile.read(path).contents.title) for id, path in files)


@pytest.mark.parametrize("ruleset", catalogue.rulesets(), ids=lambda each: each.id)
def test_a_rule_sets_pages(phone, ruleset):
    demo = GameFile.read(catalogue.folder(ruleset) / "demo.yaml")
    game = demo.play(secret=b"narrow").game
    names = {demo.contents.title, *game.seats, *names_in(demo.setup), *names_in(game.view(REFEREE))}
    phone.goto("/new")
    queue = links(phone, f"a[href^='/new/{ruleset.id}']")
    phone.goto("/")
    queue += [f"/kept/{ruleset.id}/{each.kind}" for each in ruleset.keepsakes]
    demos = links(phone, "li:has(a[href*='as=']) h3 a")
    address = demos[demos_in_order().index((ruleset.id, demo.contents.title))]
    seats = [REFEREE, game.seats[0]]
    queue += [f"{address}?as={seat}" for seat in seats]
    found, seen = [], set()
    for link in queue:
        parts = urlsplit(link)
        query = parse_qs(parts.query)
        by_seat = parts.path == address or "/sheets/" in parts.path
        if by_seat and query.get("as", [None])[0] not in seats:
            continue
        kind = parts.path, str(query.get("preset")), by_seat and str(query.get("as")), str(query.get("about"))
        alike = sum(other[:3] == kind[:3] for other in seen)
        if kind in seen or alike >= MOST_SHEETS_OF_A_KIND or "." in parts.path or "at" in query:
            continue
        seen.add(kind)
        found += faults(phone, link, names)
        queue += links(phone, f"main a[href^='{address}']:not([download])")
    assert not found, "\n".join(found)


def test_the_clubs_pages(phone):
    phone.goto("/")
    pages = ["/", "/new", "/games", "/verify", "/sign-in", *links(phone, ".top .menu a"), "/account/delete"]
    for directory in ("/library", "/club"):
        phone.goto(directory)
        pages += links(phone, ".directory a")
    phone.goto("/maps")
    with phone.expect_navigation():
        phone.locator("form.generate button").first.click()
    pages.append(phone.url)
    found = [fault for address in pages for fault in faults(phone, address, {"Ma carte"})]
    assert not found, "\n".join(found)


def test_a_battle_from_its_pasted_list_to_its_invitations(site, phone):
    page = site.visitor(PHONE, storage_state=phone.context.storage_state())
    found = []

    def check(place):
        expect(page.locator("main")).to_contain_text("WWWW")
        found.extend(sticking_out(page, place))
        page.evaluate("document.documentElement.style.fontSize = ''")

    page.goto("/new/space-combat")
    page.get_by_label("Title").fill(LONGEST)
    page.get_by_label("Location").fill(LONGEST)
    rows = ["name;player;side;type;class;shield;hull;agility;cost"]
    rows += [f"{name};{name};{name};escort;{name};0;5;3;400" for name in (LONGEST, "M" * 120)]
    page.locator("[id='loader-f.setup.ships'] summary").click()
    page.locator("[name='paste.f.setup.ships']").fill("\n".join(rows))
    press(page, "Preview")
    check("the preview")
    press(page, "Use these")
    go(page, "Next: invite the players")
    press(page, "Make a link")
    check("the lobby")
    lobby, link = page.url, page.get_by_label("Invitation link").first.input_value()
    game = lobby.removesuffix("/seats")
    go(page, "Publish the game")
    for address in (link, lobby, game, f"{game}/posts", f"{game}/notices", "/", "/transfers"):
        page.goto(address)
        check(address)
    assert not found, "\n".join(found)
