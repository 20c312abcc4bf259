"""Bold, italics and quotes typed as BBCode show as such in every format. All other markup stays text."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.test_posts import seen, shown
from vexil.formats.writing.parts import parts, size
from vexil.formats.writing.post import Post
from vexil.formats.writing.render import RENDERERS
from vexil.kernel import Quote

TYPED = 'We [B]hold[/b], [i]« mostly »[/i].\n[quote="Bob" post_id=7]Yield![/quote]\n[url=x]No[/url] [b]'


@pytest.mark.parametrize(
    ("markup", "wanted"),
    [
        (
            "html",
            "<blockquote>We <strong>hold</strong>, <em>« mostly »</em>.<blockquote><strong>Bob<br></strong>"
            "Yield!</blockquote>[url=x]No[/url] [b]</blockquote>",
        ),
        (
            "bbcode",
            "[quote]We [b]hold[/b], [i]« mostly »[/i].[quote][b]Bob\n[/b]Yield![/quote]"
            "［url=x］No［/url］ ［b］[/quote]",
        ),
        ("text", "> We hold, « mostly ».\n> > Bob\n> > Yield!\n> [url=x]No[/url] [b]"),
    ],
)
def test_each_format_shows_the_styles_its_own_way(markup, wanted):
    assert RENDERERS[markup]().quote(Quote(TYPED)) == wanted


def test_markdown_is_read_back_with_the_same_styles():
    text, tags = shown([Quote(TYPED)], "markdown")
    assert text == "We hold, « mostly ». Bob Yield! [url=x]No[/url] [b]"
    assert (tags["strong"], tags["em"], tags["blockquote"]) == (2, 1, 2)


TAGS = ["[b]", "[/b]", "[i]", "[/i]", "[quote]", "[/quote]"]
typed = st.lists(st.sampled_from([*TAGS, "a", " ", "\n", "*", "!", "- ", "1", ".", "<b>", "@x"]), max_size=16)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(typed.map("".join))
def test_however_tags_are_mixed_every_format_closes_its_own_and_shows_the_same_words(text):
    words = {
        re.sub(r"[\s▎]", "", shown([Quote(f"x{text}x")], markup)[0])
        for markup in RENDERERS
        if markup != "text"
    }
    assert len(words) == 1


def test_a_style_goes_on_across_the_parts_of_a_long_post():
    post = Post([Quote(f"[b]{'word ' * 600}[/b]end")], 1, "0" * 64, None)
    split = parts(post, RENDERERS["bbcode"](), 1000)
    assert len(split) > 2
    assert max(map(size, split)) <= 1000
    assert all(seen(text, "bbcode")[1]["strong"] for text in split)
    assert "［" not in "".join(split)
    assert "".join(split).count("word") == 600
