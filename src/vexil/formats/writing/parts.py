"""Splits a post into parts that a forum or a chat will take. It cuts between blocks, so every tag closes."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from vexil.kernel import Block, Grid, Heading, Line, Picture, Quote, _

from .post import Post
from .render import PlainText, Renderer
from .render.roleplay import excerpt

SHORTEST = 1000
LONGEST = 1_000_000
# No two blocks are further apart than this, in any format.
_GAP = 3

_Measured = tuple[Block, int]


def size(text: str) -> int:
    """A text's length in UTF-16 units, the strictest way in which a service counts characters."""
    return len(text.encode("utf-16-le", "replace")) // 2


def parts(post: Post, renderer: Renderer, length: int | None = None, most: int | None = None) -> list[str]:
    """The post in parts of at most `length`, each ending with the receipt and the link.

    A post that would take more than `most` parts loses its details.
    """
    length, most = length or renderer.longest_post, most or renderer.most_parts
    whole = renderer.render(post)
    if length is None or size(whole) <= length:
        return [whole]
    room = length - size(renderer.render([_count(9999, 9999), *post.footer()]))
    pieces = [list(_pieces(block, renderer, room)) for block in post.blocks]
    packed = _pack([piece for each in pieces for piece in each], room)
    if most and len(packed) > most:
        packed = _shorten(post, pieces, renderer, room, most)
    return [
        renderer.render(
            [*blocks, *([_count(number, len(packed))] if len(packed) > 1 else []), *post.footer()]
        )
        for number, blocks in enumerate(packed, 1)
    ]


def joined(texts: Sequence[str]) -> str:
    """Several parts as one text, with a line to cut along."""
    return f"\n\n{'-' * 10} ✂ {'-' * 10}\n\n".join(texts)


def _count(part: int, total: int) -> Line:
    return Line(_("Part {part} of {total}", part=part, total=total), tone="quiet")


def _pack(pieces: Sequence[_Measured], room: int) -> list[list[Block]]:
    packed: list[list[Block]] = [[]]
    used = 0
    for (block, cost), (_next, next_cost) in zip(pieces, [*pieces[1:], (None, 0)], strict=False):
        # A heading stays with what it heads.
        needed = cost + next_cost if isinstance(block, Heading) and cost + next_cost <= room else cost
        if used + needed > room and packed[-1]:
            packed.append([])
            used = 0
        packed[-1].append(block)
        used += cost
    return packed


def _shorten(
    post: Post, pieces: list[list[_Measured]], renderer: Renderer, room: int, most: int
) -> list[list[Block]]:
    """A post cut to `most` parts: what fits of its start, the main events, and the last table onwards."""
    blocks = post.blocks
    totals = max((n for n, block in enumerate(blocks) if isinstance(block, Grid)), default=len(blocks) - 1)
    if totals and isinstance(blocks[totals - 1], Heading):
        totals -= 1
    note = (
        _("Shortened from here on. The link below leads to the rest.")
        if post.link
        else _("Shortened from here on. The other formats have the rest.")
    )
    cut = list(_pieces(Line(note, tone="strong"), renderer, room))
    main = [
        n for n, block in enumerate(blocks[:totals]) if isinstance(block, Line) and block.tone == "strong"
    ]

    def parts_with(first: int, events: Sequence[int]) -> list[list[Block]]:
        # The title stays, whatever else goes.
        first = max(first, min(totals, isinstance(blocks[0], Heading)))
        start = [piece for each in pieces[:first] for piece in each]
        later = [*(n for n in events if n >= first), *range(totals, len(blocks))]
        return _pack([*start, *cut, *(piece for n in later for piece in pieces[n])], room)

    # The last of the main events, which tell the outcome, are the last to go.
    fitting = bisect_right(range(1, len(main) + 1), most, key=lambda n: len(parts_with(0, main[-n:])))
    main = main[len(main) - fitting :]
    first = bisect_right(range(1, totals + 1), most, key=lambda n: len(parts_with(n, main)))
    return parts_with(first, main)[:most]


def _pieces(block: Block, renderer: Renderer, room: int) -> Iterator[_Measured]:
    cost = size(renderer.block(block)) + _GAP
    if cost <= room:
        yield block, cost
        return
    for smaller in _break_up(block, renderer, room):
        yield from _pieces(smaller, renderer, room)


def _break_up(block: Block, renderer: Renderer, room: int) -> Iterator[Block]:
    plain = PlainText(renderer.reader)
    match block:
        case Grid():
            yield from _tables(block, renderer, room)
        case Quote() if len(shown := excerpt(block, 0, len(block.text)).text) > 1:
            start, end = _halves(shown)
            yield excerpt(block, 0, len(start))
            yield excerpt(block, len(shown) - len(end), len(shown))
        case Quote():
            yield Line(plain.quote(block))
        case Picture():
            yield Line(block.caption, tone="quiet")
        case Heading():
            yield Line(block.text, tone="strong")
        case Line():
            start, end = _halves(plain.inline(block.text))
            yield Line(start, tone=block.tone)
            yield replace(block, text=end)


def _tables(grid: Grid, renderer: Renderer, room: int) -> Iterator[Block]:
    """Splits a table into several, each with the columns' names. A row too wide for a part becomes a line."""
    rows = list(grid.rows)

    def cost(count: int) -> int:
        return size(renderer.grid(replace(grid, rows=rows[:count]))) + _GAP

    while rows:
        fitting = bisect_right(range(1, min(len(rows), room // 2) + 1), room, key=cost)
        if fitting:
            yield replace(grid, rows=rows[:fitting])
        else:
            cells = zip(grid.columns, rows[0], strict=True)
            named = [_("{column}: {cell}", column=column, cell=cell) for column, cell in cells]
            yield Line(PlainText(renderer.reader).inline(named))
        del rows[: fitting or 1]


def _halves(text: str) -> tuple[str, str]:
    middle = len(text) // 2
    space = max(text.rfind(blank, middle // 2 + 1, middle + 1) for blank in " \n")
    return (text[:space], text[space + 1 :]) if space > 0 else (text[:middle], text[middle:])
