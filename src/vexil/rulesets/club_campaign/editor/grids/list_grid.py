"""K2: a price list, or the kinds of unit or place, as a grid of named rows and columns."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from vexil.kernel import Refusal, Wording, _, name_key, spelling

from ...formulas.limits import MOST_DECIMALS
from ...formulas.parser import written_roll
from ...setup.checking.formulas import Where
from ...setup.fields import flag_in, number_in
from ...setup.limits import MOST_VALUES
from .. import naming
from ..document import Spot, identifier
from ..form import Form
from ..pasting.price_lists import column_text, is_price_word, pasted_list
from ..removing import remover, unlist
from ..widgets import Blank, Drawn, Widget
from .parts import Outcome, check_room, no_rows, page_of, paste_box

_CELLS_A_PAGE = 250
_MOST_REMARKS = 10
_EXAMPLE = _("Sword ..... 15 credits")


class ListGrid(ABC):
    """A grid of named rows. `rows` holds each one's cells by column, and subclasses say what a column is."""

    def __init__(self, form: Form, rows: Spot) -> None:
        self.form, self.rows = form, rows
        self._of_dice: dict[str, bool] = {}

    @abstractmethod
    def titles(self) -> dict[str, str]:
        """Each column's title, in their order."""

    @abstractmethod
    def heading(self, column: str) -> Sequence[Widget]:
        """The blank for the column's name, and its menu."""

    @abstractmethod
    def new_column(self, label: str, cells: Sequence[str]) -> str:
        """Adds a column that is fit for these cells, and returns its name."""

    @abstractmethod
    def holds_lists(self, column: str) -> bool: ...

    @abstractmethod
    def cell(self, spot: Spot, label: Wording) -> Blank: ...

    def widgets(self) -> list[Widget | None]:
        form, titles = self.form, self.titles()
        shown, pages = page_of(form, self.rows, max(_CELLS_A_PAGE // (len(titles) + 1), 5))
        headings = [self.heading(column) for column in titles] if shown else []
        lines = [self._line(row, titles) for row in shown]
        grid = Drawn(
            template="club-campaign/editor-list.html",
            id=f"{self.rows.id}:grid",
            context={"headings": headings, "lines": lines},
            children=[each for line in (*headings, *lines) for each in line],
        )
        adders = [form.adder(self.rows, _("Add a row"), _("Name"), self._add_row)]
        if shown:
            adders.append(form.adder(self.rows / "columns", _("Add a column"), _("Rarity"), self._add_column))
        example = _("Sword ..... 15 credits\nBow ..... 20 credits")
        pasting = paste_box(form, self.rows, example, self._paste, is_blank=not shown)
        return [grid if shown else None, pages, *adders, pasting]

    def _line(self, row: Spot, titles: dict[str, str]) -> list[Widget]:
        form, held = self.form, row.get({})
        name = naming.name_blank(form, row, _("Name"))
        name.path = row.path
        cells = [
            self.cell(row / (spelling(column, held) or column), f"{row.key}, {title}")
            for column, title in titles.items()
        ]
        for number, cell in enumerate(cells):
            # By its position, so that it keeps its id when its column is renamed.
            cell.id = f"{row.id}.{number}"
        return [name, *cells, naming.menu(row, row.key, *form.moves(row), remover(form, row))]

    def _text_cell(self, spot: Spot, label: Wording, **more: Any) -> Blank:
        held = spot.get("")
        shown = ", ".join(held) if isinstance(held, list) else held
        if held in ("yes", "no"):
            shown = self.form.say(_("yes") if held == "yes" else _("no"))

        def write(typed: str) -> None:
            others = [cell for cell in self._cells(spot.key) if isinstance(cell, str)]
            self.write(spot, typed if number_in(typed) is not None else column_text([typed, *others])[0])

        remark = self._remark(spot.key, held)
        return self.form.blank(spot, label, shown, write, warnings=[remark] if remark else [], **more)

    def remarks(self) -> Iterator[tuple[Where, Wording]]:
        """The first few cells that look mistyped."""
        cells = ((name, *cell) for name, row in self.rows.get({}).items() for cell in row.items())
        found = (
            ((*self.rows.path, name, column), remark)
            for name, column, held in cells
            if (remark := self._remark(column, held))
        )
        return islice(found, _MOST_REMARKS)

    def _remark(self, column: str, held: object) -> Wording | None:
        if held and isinstance(held, str) and self._holds_dice(column) and not written_roll(held):
            return _("These are no dice, so a roll of them gives 0.")
        return None

    def _holds_dice(self, column: str) -> bool:
        if column not in self._of_dice:
            texts = [cell for cell in self._cells(column) if isinstance(cell, str) and cell]
            has_dice = any("d" in cell.lower() and written_roll(cell) for cell in texts)
            self._of_dice[column] = has_dice and 2 * sum(bool(written_roll(cell)) for cell in texts) >= len(
                texts
            )
        return self._of_dice[column]

    def _cells(self, column: str) -> list[Any]:
        return [row[column] for row in self.rows.get({}).values() if column in row]

    def write(self, cell: Spot, typed: str) -> None:
        if self.holds_lists(cell.key):
            cell.set([each.strip() for each in typed.split(",") if each.strip()])
        else:
            cell.set(typed)

    def _add_row(self, name: str) -> Spot:
        check_room(len(self.rows.get({})) + 1)
        return naming.new_entry(self.form, self.rows, name, {})

    def _add_column(self, label: str) -> Spot:
        self._column_for(label, (), taken=list(self.titles()))
        return self.rows

    def _column_for(self, heading: str, cells: Sequence[str], taken: Sequence[str]) -> str:
        """The column that a heading means, which may be new. With no heading, numbers are prices."""
        titles = {column: title for column, title in self.titles().items() if column not in taken}
        numbers = sum(number_in(cell) is not None for cell in cells) * 2 > sum(map(bool, cells))
        is_price = is_price_word(heading) if heading else numbers
        known = [
            column for column, title in titles.items() if name_key(heading) in map(name_key, (column, title))
        ]
        known += [column for column in titles if is_price and is_price_word(column)]
        known += [] if heading or is_price else [column for column in titles if not is_price_word(column)]
        if known:
            return known[0]
        if len(self.titles()) >= MOST_VALUES:
            raise Refusal("K2", _("The list may hold at most {most}.", most=MOST_VALUES))
        priced = any(map(is_price_word, taken))
        usual = _("Notes") if not numbers else _("Number") if priced else _("Cost")
        return self.new_column(heading[:100] or self.form.say(usual), cells)

    def _paste(self, text: str, replaces: bool) -> Outcome:
        """Takes in a pasted list.

        A row that is already there keeps the cells that the paste has no column for.
        """
        pasted = pasted_list(text)
        if not pasted.rows:
            raise no_rows(_EXAMPLE)
        old = self.rows.get({})
        names = [spelling(name, old) or name for name in pasted.rows]
        rows = ({} if replaces else old) | {name: old.get(name, {}) for name in names}
        check_room(len(rows))
        unlist(self.form, [self.rows / name for name in old if name not in rows])
        self.rows.set(old | rows)
        taken: list[str] = []
        for heading, cells in zip(pasted.headings, zip(*pasted.rows.values(), strict=True), strict=True):
            taken.append(column := self._column_for(heading, cells, taken))
            for name, cell in zip(names, cells, strict=True):
                self.write(self.rows / name / column, cell)
        self.rows.set({name: self.rows.get()[name] for name in rows})
        return Outcome(len(names), pasted.left_out, gone=[name for name in old if name not in rows])


class CatalogueGrid(ListGrid):
    """The grid of a price list. A column exists as long as some row has a cell for it, even a blank one."""

    def __init__(self, form: Form, rows: Spot) -> None:
        super().__init__(form, rows)
        self._of_numbers: dict[str, bool] = {}

    def titles(self) -> dict[str, str]:
        """Each column's title.

        One that is named after a value shows its label, as it does for the players.
        """
        columns = dict.fromkeys(column for row in self.rows.get({}).values() for column in row)
        return {column: self.form.words.label("row", column) for column in columns}

    def holds_lists(self, column: str) -> bool:
        return any(isinstance(cell, list) for cell in self._cells(column))

    def heading(self, column: str) -> Sequence[Widget]:
        form, columns = self.form, list(self.titles())
        at, holder = (
            columns.index(column),
            next(name for name, row in self.rows.get().items() if column in row),
        )
        spot = Spot(self.rows.root, (*self.rows.path, holder, column), f"{self.rows.id}.columns.{at}")
        left = form.button(spot, "left", _("Move left"), partial(self._move, at, -1))
        right = form.button(spot, "right", _("Move right"), partial(self._move, at, 1))
        turn = _("One entry in each cell") if self.holds_lists(column) else _("Several entries in each cell")
        buttons = [left] * (at > 0) + [right] * (at < len(columns) - 1)
        buttons += [
            form.button(spot, "lists", turn, partial(self._turn_lists, column)),
            remover(form, spot),
        ]
        name = naming.name_blank(form, spot, _("Column"))
        name.shown = self.titles()[column]
        return name, naming.menu(spot, name.shown, *buttons)

    def _move(self, at: int, by: int) -> Spot:
        columns = list(self.titles())
        columns.insert(at + by, columns.pop(at))
        for row in self.rows.entries():
            row.set({column: row.get().get(column, "") for column in columns})
        return self.rows

    def _turn_lists(self, column: str) -> Spot:
        were_lists = self.holds_lists(column)
        for row in self.rows.get().values():
            cell = row.get(column, "")
            texts = (
                cell if isinstance(cell, list) else [each.strip() for each in cell.split(",") if each.strip()]
            )
            row[column] = ", ".join(texts) if were_lists else texts
        return self.rows

    def new_column(self, label: str, cells: Sequence[str]) -> str:
        column = identifier(label, ["name", *self.titles()])
        earlier = list(self.titles())
        for row in self.rows.entries():
            row.set({each: row.get().get(each, "") for each in (*earlier, column)})
        return column

    def _add_row(self, name: str) -> Spot:
        columns = list(self.titles()) or [identifier(self.form.say(_("Cost")))]
        (row := super()._add_row(name)).set(dict.fromkeys(columns, ""))
        return row

    def cell(self, spot: Spot, label: Wording) -> Blank:
        return self._text_cell(spot, label)

    def _remark(self, column: str, held: object) -> Wording | None:
        if not held or not isinstance(held, str) or number_in(held) is not None or self._holds_dice(column):
            return super()._remark(column, held)
        if column not in self._of_numbers:
            cells = [cell for cell in self._cells(column) if cell]
            numbers = sum(isinstance(cell, str) and number_in(cell) is not None for cell in cells)
            self._of_numbers[column] = 2 * numbers >= len(cells) and not self.holds_lists(column)
        return (
            _("This is no number, so the whole column counts as text.") if self._of_numbers[column] else None
        )


class KindsGrid(ListGrid):
    """The grid of the kinds of unit or place, with a column for each stored value.

    A blank cell leaves the usual start.
    """

    def __init__(self, form: Form, owner: str) -> None:
        super().__init__(form, form.rules / "kinds" / owner)
        self._values = form.rules / "values" / owner

    def titles(self) -> dict[str, str]:
        return {each.key: naming.title_of(each) for each in self._values.entries() if not (each / "is").get()}

    def holds_lists(self, column: str) -> bool:
        return bool((self._values / column / "type").get() == "list")

    def heading(self, column: str) -> Sequence[Widget]:
        form, value = self.form, next(each for each in self._values.entries() if each.key == column)

        def staying_here(button: Any) -> Any:
            press = button.press
            button.press = lambda: press() and self.rows
            return button

        moves = form.moves(value)
        for button in moves:
            button.label = _("Move left") if button.id.endswith("up") else _("Move right")
        buttons = map(staying_here, [*moves, remover(form, value)])
        return naming.name_blank(form, value, _("Column")), naming.menu(
            value, naming.title_of(value), *buttons
        )

    def new_column(self, label: str, cells: Sequence[str]) -> str:
        filled, rule = [cell for cell in cells if cell], {}
        if any(number_in(cell) is None for cell in filled):
            rule = {"type": "flag" if all(flag_in(cell) is not None for cell in filled) else "text"}
        elif decimals := max((len(cell.partition(".")[2]) for cell in filled), default=0):
            rule = {"decimals": str(min(decimals, MOST_DECIMALS))}
        return naming.new_entry(self.form, self._values, label, rule).key

    def write(self, cell: Spot, typed: str) -> None:
        if typed:
            super().write(cell, typed)
        else:
            cell.clear()

    def cell(self, spot: Spot, label: Wording) -> Blank:
        rule = (self._values / (spelling(spot.key, self._values.get({})) or spot.key)).get({})
        start = rule.get("start", "")
        if rule.get("type") == "flag":
            flag = flag_in(spot.get(""))
            shown = "" if flag is None else "yes" if flag else "no"
            choices = {"": "—", "yes": _("yes"), "no": _("no")}
            return self.form.blank(spot, label, shown, spot.put, control="choice", choices=choices)
        return self._text_cell(
            spot, label, placeholder=", ".join(start) if isinstance(start, list) else start
        )
