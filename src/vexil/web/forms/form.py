"""Forms made from a prompt's fields: reads what was posted, and holds what `fields.html` draws.

Only the spelling of names is judged here. The answers go to the kernel as text, like a game file's.
"""

from __future__ import annotations

import json
import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest

from vexil.club.library import photos, shelves
from vexil.club.models import Kept, Member, StoredGame
from vexil.formats.language import LANGUAGES
from vexil.formats.reading.documents import FileMistake, read_document
from vexil.formats.writing.render import PlainText
from vexil.kernel import Block, Grid, Keepsake, Refusal, RuleSet, Wording, _
from vexil.kernel.inputs import prompts as asks
from vexil.kernel.inputs.importing import plain
from vexil.kernel.inputs.options import OptionInfo, describe
from vexil.kernel.inputs.parsing import parse
from vexil.kernel.inputs.prompts import Ask, Pick, Record
from vexil.kernel.inputs.refusal import DiceWanted, WrongDice
from vexil.kernel.inputs.values import named_values
from vexil.kernel.text.names import spelling

from ..responses import reader_for, whole_number
from .loading import Loader
from .references import Link, Removal, posted_links
from .spellings import Doubt, SharedNames, names_in, refuse_twins

ROOT = "f"
_MOST_ROWS = 2000
# A drawn row posts an input, unless it is only unticked boxes.
_MOST_SILENT_ROWS = 100
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(\.\d{3})+")


def inner(name: str, step: str | int) -> str:
    """The name of the input at `step` within `name`. Dots join steps, so one in "Mk. IV" is escaped."""
    return f"{name}.{str(step).replace('%', '%25').replace('.', '%2E')}"


def token(value: object) -> str:
    """A pick as its input posts it. No name holds two spaces in a row, whereas one could be "null"."""
    if isinstance(value, Link):
        return value.key
    return value if isinstance(value, str) else "no  value" if value is None else json.dumps(value)


def shown(value: object) -> str:
    """A value as an input holds it."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _meant(request: HttpRequest, picks: Sequence[Pick], typed: str) -> object:
    """The value of the pick that was typed, by its id or its label in any language.

    Else the text as it is.
    """
    if spelt := spelling(typed, [token(pick.value) for pick in picks]):
        return spelt
    reader = reader_for(request)
    for language in dict.fromkeys([reader.language, *LANGUAGES]):
        words = PlainText(replace(reader, language=language))
        if alike := [pick.value for pick in picks if plain(words.inline(pick.label)) == plain(typed)]:
            return alike[0] if len(alike) == 1 and plain(typed) else typed
    return typed


def typed_for(request: HttpRequest, ask: Ask, typed: str) -> object:
    """Reads text that was typed in a plain box as an answer to this field."""
    if isinstance(ask, asks.Number):
        return _number(typed, whole=ask.whole)
    if isinstance(ask, asks.Rows):
        return [each.strip() for each in typed.split(",")]
    return _meant(request, named_values(ask), typed)


@dataclass
class Form:
    """A form's fields and answers, with any refusal, notice or question to show beside them."""

    asks: Sequence[Ask]
    ruleset: RuleSet
    member: Member | None = None
    values: dict[str, Any] = field(default_factory=dict)
    # The game that keeps its photos.
    row: StoredGame | None = None
    posted: bool = False
    # It was sent by a one-tap button, which has no room for a refusal or a question.
    tapped: bool = False
    # A button that only reshapes the form: "refresh", or "add", "drop", "load" or "keep" and an input's name.
    edit: str | None = None
    refusal: Refusal | None = None
    notice: Wording | None = None
    preview: list[Block] | None = None
    say: str = ""
    dice: list[int] | None = None
    # The faces that were entered for a roll which is being asked for again.
    dice_to_change: list[int] = field(default_factory=list)
    # Tells a second click from a second order.
    nonce: str = field(default_factory=lambda: secrets.token_hex(8))
    # By the JSON of each raw value, how it was typed: with its quotes, lines and comments.
    spellings: dict[str, str] = field(default_factory=dict)
    # The name under which its options are about to be saved.
    preset_name: str = ""
    # It is filled in from a saved draft.
    resumed: bool = False
    # Hidden inputs that its page adds, and that a draft keeps.
    carried: dict[str, str] = field(default_factory=dict)
    # The seats that people already hold, whose spelling a player's name takes.
    seats: Sequence[str] = ()
    # The questions that it puts before it goes on: two names that are nearly one, a row that others refer
    # to, and a record whose name is already on the shelf, as its input and that name.
    doubt: Doubt | None = None
    removal: Removal | None = None
    namesake: tuple[str, str] | None = None
    # The keys of the doubts whose answer was that they are two names.
    apart: list[str] = field(default_factory=list)
    _shelves: dict[str, list[Kept]] = field(default_factory=dict)

    inner = staticmethod(inner)
    token = staticmethod(token)
    shown = staticmethod(shown)

    @cached_property
    def loader(self) -> Loader:
        return Loader(self.ruleset)

    def read(self, request: HttpRequest, edit: str | None = None) -> bool:
        """Reads the posted answers, stores nothing, and says whether they are ready to be sent.

        If they are not, the form is drawn again as it now stands. An `edit` stands in for the button that was
        pressed.
        """
        self._read(request, edit)
        return self._is_ready

    def receive(self, request: HttpRequest, edit: str | None = None) -> bool:
        """Like `read`, and then stores the photos that came with it and the record that it asks to keep."""
        reading = self._read(request, edit)
        for name, jpeg in reading.photos.items():
            self._store_photo(name, jpeg)
        for each in reading.to_keep:
            self._keep(*each)
        return self._is_ready

    @property
    def _is_ready(self) -> bool:
        return not (self.edit or self.refusal or self.doubt)

    def _store_photo(self, name: str, jpeg: bytes) -> None:
        assert self.row is not None
        try:
            photos.store(self.row, jpeg, self.member)
        except Refusal as refusal:
            self.refusal = _placed(refusal, name)
            self.values = _without(self.values, photos.digest(jpeg))

    def _keep(self, name: str, kind: Keepsake, fields: dict[str, Any], choice: str) -> None:
        assert self.member is not None
        try:
            kept = shelves.keep_unless_taken(self.member, self.ruleset, kind, fields, choice)
            self.notice = _("“{name}” is saved for your next games.", name=kept.name)
        except shelves.Namesake as taken:
            self.namesake = name, taken.name
        except Refusal as refusal:
            if kind is self.house_rules and refusal.place[:1] == ("options",):
                refusal.place = refusal.place[1:]
            self.refusal = _placed(refusal, name)

    def _read(self, request: HttpRequest, edit: str | None) -> _Reading:
        data, before = request.POST, self.values
        self.posted, self.edit, self.say = True, edit or data.get("edit"), data.get("say", "")
        self.resumed, self.apart = "resumed" in data, data.getlist("apart")
        self.carried = {name: data.get(name, usual) for name, usual in self.carried.items()}
        self.tapped = "tapped" in data
        if not self.edit:
            # A paste that was never previewed must not be left behind.
            unread = (
                name for name in data if name.startswith("paste.") and request.POST.get(name, "").strip()
            )
            self.edit = next((f"read {name.removeprefix('paste.')}" for name in unread), None)
        self.nonce = data.get("nonce", self.nonce)
        reading = _Reading(self, request)
        self.values = reading.record(self.asks, ROOT)
        if not self.edit and (data.get("by_hand") or "dice" in data) and "vexil_rolls" not in data:
            faces = [whole_number(face.strip()) for face in data.getlist("dice")]
            self.dice = [face for face in faces if face is not None]
            if (kept := whole_number(data.get("dice_from"))) is not None:
                self.dice, self.dice_to_change = self.dice[:kept], self.dice[kept:]
        if self.verb in ("", "spell", "apart") and not self.refusal:
            self._check_names(request, names_in(self.asks, before))
        return reading

    @property
    def verb(self) -> str:
        return (self.edit or "").partition(" ")[0]

    @property
    def subject(self) -> str:
        return (self.edit or "").partition(" ")[2]

    def _check_names(self, request: HttpRequest, known: set[str]) -> None:
        shared = SharedNames(
            self.asks, self.values, known, self.seats, PlainText(reader_for(request, self.ruleset)).inline
        )
        shared.unify()
        if self.edit and (doubt := shared.doubt(self.apart)):
            if self.verb == "apart":
                self.apart.append(doubt.key)
            elif (answer := whole_number(self.subject) or 0) < len(doubt.spellings):
                doubt.settle(answer)
        try:
            refuse_twins(self.asks, self.values, known)
            self.doubt = shared.doubt(self.apart)
        except Refusal as refusal:
            self.refusal = refusal

    def refuse(self, refusal: Refusal) -> None:
        self.refusal = refusal
        if isinstance(refusal, WrongDice) and not isinstance(refusal, DiceWanted):
            self.dice = None

    @property
    def question(self) -> DiceWanted | None:
        """The roll to make by hand before the order can be decided."""
        return self.refusal if isinstance(self.refusal, DiceWanted) else None

    @property
    def status(self) -> int:
        return 422 if (self.refusal or self.doubt) and not self.question and not self.edit else 200

    @property
    def fault(self) -> str:
        """The name of the input that the refusal is about."""
        name = ROOT
        for step in self.refusal.place if self.refusal and not self.question else ():
            name = inner(name, step)
        return name

    def holds_fault(self, name: str) -> bool:
        return f"{self.fault}.".startswith(f"{name}.")

    def keepsake(self, record: Record) -> Keepsake | None:
        kinds = self.ruleset.keepsakes if self.member and record.model else ()
        return next((kind for kind in kinds if record.model and issubclass(record.model, kind.model)), None)

    @property
    def house_rules(self) -> Keepsake:
        return shelves.house_rules(self.ruleset)

    @property
    def option_infos(self) -> dict[str, OptionInfo]:
        return {info.name: info for info in describe(self.ruleset.options)}

    @staticmethod
    def default_of(ask: Ask) -> object:
        """An option's default in a few words. A table's is too long, and its form starts from it."""
        match ask.default:
            case bool():
                return _("yes") if ask.default else _("no")
            case dict() | list() if ask.default:
                return _("Vexil's own table")
            case None | {} | []:
                return _("none")
        return next(
            (pick.label for pick in getattr(ask, "picks", ()) if pick.value == ask.default), ask.default
        )

    def shelf(self, kind: Keepsake, language: str) -> list[Kept]:
        """The member's own, then the ready-made ones in this language."""
        if kind.kind not in self._shelves and self.member:
            self._shelves[kind.kind] = shelves.shelf(self.member, self.ruleset, kind)
        return self._shelves[kind.kind] + shelves.ready_made(self.ruleset, kind.kind, language)

    @staticmethod
    def held(ask: Ask, values: Mapping[str, Any], otherwise: object) -> object:
        """The value that a field shows. A pick whose value is None, such as a draw, is not a blank."""
        value = values.get(ask.name, otherwise)
        if value is None and ask.name in values and isinstance(ask, asks.Choice):
            return next((token(None) for pick in ask.picks if pick.value is None), None)
        return value

    def long_text(self, ask: Ask, value: object) -> Grid | str:
        """What a large text box shows. A record that is typed whole is shown as its table."""
        if isinstance(ask, asks.Raw):
            return self.spellings.get(json.dumps(value), shown(value))
        if isinstance(ask, asks.Text) and ask.model and isinstance(value, Mapping):
            record: Any = ask.model.model_validate(value)
            grid: Grid = record.grid()
            return grid
        return shown(value)

    @staticmethod
    def summary(record: Record, value: object, method: str = "summary") -> Wording | None:
        """What a model's `summary()` says of the record as typed so far."""
        summarise = getattr(record.model, method, None)
        try:
            return summarise(parse(record.model, value, "setup")) if record.model and summarise else None
        except Refusal:
            return None


# Marks an answer that was left blank. None cannot, since it may be an answer itself, such as "hold fire".
_BLANK: Any = object()


class _Reading:
    """Turns a request's inputs into a form's values. What it finds to store, it only lists."""

    def __init__(self, form: Form, request: HttpRequest) -> None:
        self._form = form
        self._request = request
        self._data = request.POST
        self._files = request.FILES
        # "purge" and "hand" answer the question that a "drop" may raise, and drop the row too.
        self._verb, self._subject = "drop" if form.verb in ("purge", "hand") else form.verb, form.subject
        self._links = posted_links(request.POST)
        self._rows_left = len(self._data) + _MOST_SILENT_ROWS
        # The JPEG of each uploaded photo, by its input's name.
        self.photos: dict[str, bytes] = {}
        # The records to save on the member's shelf: input, kind, fields, and what to do about a namesake.
        self.to_keep: list[tuple[str, Keepsake, dict[str, Any], str]] = []

    def record(self, fields: Sequence[Ask], name: str) -> dict[str, Any]:
        answers = {ask.name: self._answer(ask, inner(name, ask.name)) for ask in fields}
        return {key: answer for key, answer in answers.items() if answer is not _BLANK}

    def _pressed(self, verb: str, name: str) -> bool:
        return (self._verb, self._subject) == (verb, name)

    def _fail(self, refusal: Refusal, name: str) -> None:
        self._form.refusal = _placed(refusal, name)

    def _answer(self, ask: Ask, name: str) -> Any:
        text = self._data.get(name, "").strip().replace("\r\n", "\n")
        match ask:
            case asks.Text() | asks.Choice() if (link := self._link(name, text)) is not None:
                return link
            case asks.Choice():
                return _picked(ask.picks, text) if text else _BLANK
            case asks.Subset() if ask.refers and f"rows.{name}" in self._data:
                return self._rows(asks.Rows(ask.name, ask.label, asks.Text("", "")), name)
            case asks.Rows(row=asks.Text(refers=str())) if (
                f"rows.{name}" not in self._data and text in self._links
            ):
                # The list grew too long for boxes to tick between its drawing and its reading.
                return [self._links.get(each, each) for each in self._data.getlist(name)]
            case asks.Subset():
                ticked = self._data.getlist(name)
                return _or_blank(ask, [self._links.get(each, _picked(ask.picks, each)) for each in ticked])
            case asks.Flag():
                return text not in ("", "false") or (False if text else _or_blank(ask, False))
            case asks.Number():
                return _number(text, whole=ask.whole) or _BLANK
            case asks.Point():
                point = [_number(self._data.get(inner(name, axis), "")) for axis in (0, 1)]
                return point if any(point) else _BLANK
            case asks.Photo():
                return self._photo(name) or text or _BLANK
            case asks.Record():
                return self._record(ask, name)
            case asks.Series():
                answers = [self._answer(each, inner(name, n)) for n, each in enumerate(ask.asks)]
                given = ask.required or ask.default or any(answer is not _BLANK for answer in answers)
                return [None if answer is _BLANK else answer for answer in answers] if given else _BLANK
            case asks.Rows():
                return self._rows(ask, name)
            case asks.Pairs():
                return self._pairs(ask, name)
            case asks.Text() if ask.model and self._subject == name:
                return self._table(ask, name) or _BLANK
            case asks.Text() if ask.usual and text:
                return _meant(self._request, ask.usual, text)
            case asks.Raw() if text:
                try:
                    value = read_document(text.encode()).data
                    self._form.spellings[json.dumps(value)] = text
                    return value
                except FileMistake as mistake:
                    self._fail(Refusal("setup", mistake.message), name)
        return text or _BLANK

    def _link(self, name: str, text: str) -> Link | None:
        """A row's own name, a row that was picked, or one whose name stands unchanged in a box."""
        if text == self._data.get(f"drawn.{name}"):
            text = self._data.get(f"refers.{name}", "")
        return self._links.get(self._data.get(f"key.{name}", text))

    def _photo(self, name: str) -> str | None:
        upload = self._files.get(inner(name, "file"))
        if upload is None or self._form.row is None:
            return None
        try:
            self.photos[name] = photos.reencode(upload.read(photos.MOST_BYTES + 1))
            return photos.digest(self.photos[name])
        except Refusal as refusal:
            self._fail(refusal, name)
            return None

    def _record(self, ask: Record, name: str) -> Any:
        form, answers = self._form, self.record(ask.asks, name)
        if ask.model is form.ruleset.options:
            return self._options(ask, name, answers)
        if kind := form.keepsake(ask):
            former = answers.get("name")
            answers |= self._loaded(kind, name)
            if isinstance(former, Link):
                answers["name"] = Link.of(answers["name"], former.key)
            self._keep(kind, name, answers)
        # Only a model puts its fields' defaults back. Without one, they are answers like any other.
        empty = _untouched(ask, answers) and (
            ask.model or all(each in (False, [], {}) for each in answers.values())
        )
        return _BLANK if empty and not ask.required else answers

    def _options(self, ask: Record, name: str, answers: dict[str, Any]) -> dict[str, Any]:
        """The answers for the options.

        A blank one gets its default: left out, it would keep the game's value.
        """
        kind = self._form.house_rules
        answers = {each.name: each.default for each in ask.asks} | answers
        answers |= self._loaded(kind, name).get("options", {})
        self._form.preset_name = self._data.get(f"keep.{name}", "")
        preset = {"name": self._form.preset_name, "options": (ask.default or {}) | answers}
        self._keep(kind, name, preset)
        return answers

    def _loaded(self, kind: Keepsake, name: str) -> dict[str, Any]:
        chosen = self._data.get(f"load.{name}")
        if not (self._form.member and self._pressed("load", name)):
            return {}
        shelf = self._form.shelf(kind, reader_for(self._request).language)
        return next((shelves.contents(kept) for kept in shelf if str(kept.pk) == chosen), {})

    def _keep(self, kind: Keepsake, name: str, fields: dict[str, Any]) -> None:
        verb, _dash, choice = self._verb.partition("-")
        if self._form.member and (verb, self._subject) == ("keep", name):
            self.to_keep.append((name, kind, fields, choice))

    def _places(self, name: str) -> list[str]:
        """The rows that the form had, less one that is being dropped."""
        count = whole_number(self._data.get(name)) or 0
        self._rows_left -= count
        if self._rows_left < 0:
            raise BadRequest("more rows than the form holds")
        if count > _MOST_ROWS:
            self._fail(Refusal("setup", _("The list may hold at most {most}.", most=_MOST_ROWS)), name)
        return [inner(name, n) for n in range(count) if not self._pressed("drop", inner(name, n))]

    def _rows(self, ask: asks.Rows, name: str) -> Any:
        rows = [self._answer(ask.row, place) for place in self._places(name)]
        if self._form.loader.importer(ask):
            rows = self._loaded_rows(ask, name, rows)
        if not self._form.edit:
            return _or_blank(ask, [row for row in rows if not _untouched(ask.row, row)])
        rows = [None if row is _BLANK else row for row in rows]
        return [*rows, None] if self._pressed("add", name) else _or_blank(ask, rows)

    def _loaded_rows(self, ask: asks.Rows, name: str, rows: list[Any]) -> list[Any]:
        loader, filled = self._form.loader, [row for row in rows if not _untouched(ask.row, row)]
        verb = (self._verb if self._subject == name else "refresh") if self._form.edit else None
        try:
            loaded = loader.rows(self._request, ask, name, verb, filled)
        except FileMistake as mistake:
            self._fail(Refusal("file", mistake.message), name)
            return rows
        # Blank rows make way for what is loaded.
        return loaded if loaded is not filled or name in loader.pending else rows

    def _table(self, ask: asks.Text, name: str) -> str:
        text, options = self._data.get(name, "").strip("\r\n "), self._form.ruleset.options
        try:
            text = self._form.loader.table(self._request, ask, name, self._verb, text)
            if ask.name in options.model_fields:
                parse(options, {ask.name: text}, "file")
        except (FileMistake, Refusal) as mistake:
            self._fail(Refusal("file", mistake.message), name)
        return text

    def _pairs(self, ask: asks.Pairs, name: str) -> Any:
        pairs = {}
        for place in self._places(name):
            key, value = (
                self._answer(ask.key, inner(place, "key")),
                self._answer(ask.value, inner(place, "value")),
            )
            if key is _BLANK and _untouched(ask.value, value):
                continue
            key = "" if key is _BLANK else token(key)
            if key in pairs:
                self._fail(Refusal("setup", _("“{key}” is given twice.", key=key)), name)
            pairs[key] = None if value is _BLANK else value
        if self._subject == name and self._form.loader.axes(ask):
            try:
                pairs = self._form.loader.cross_table(self._request, ask, name, self._verb, pairs)
            except FileMistake as mistake:
                self._fail(Refusal("file", mistake.message), name)
        if self._pressed("add", name):
            pairs.setdefault("", None)
        return _or_blank(ask, pairs)


def _placed(refusal: Refusal, name: str) -> Refusal:
    """The refusal, as one about the input of this name."""
    return refusal.under(*(step.replace("%2E", ".").replace("%25", "%") for step in name.split(".")[1:]))


def _without(values: Any, photo: str) -> Any:
    """The same answers, less a photo that could not be stored."""
    if isinstance(values, dict):
        return {name: _without(each, photo) for name, each in values.items() if each != photo}
    return [_without(each, photo) for each in values if each != photo] if isinstance(values, list) else values


def _picked(picks: Sequence[asks.Pick], text: str) -> object:
    return next((pick.value for pick in picks if token(pick.value) == text), text)


def _number(text: str, *, whole: bool = False) -> str:
    """A typed number with a decimal point for any comma. A whole "2,000" or "2.000" is two thousand."""
    text = "".join(text.split()).replace(",", ".").replace("−", "-")
    return text.replace(".", "") if whole and _THOUSANDS.fullmatch(text) else text


def _or_blank(ask: Ask, answer: Any) -> Any:
    """The answer, or `_BLANK` for an empty one where leaving it out means the same."""
    return answer if answer or ask.required or ask.default is not None else _BLANK


def _untouched(ask: Ask, answer: Any) -> bool:
    if isinstance(ask, asks.Record) and isinstance(answer, Mapping):
        return all(
            _untouched(each, answer[each.name]) or shown(answer[each.name]) == shown(each.default)
            for each in ask.asks
            if each.name in answer
        )
    if isinstance(ask, asks.Choice):
        # None and False may be picks.
        return answer is _BLANK
    emptied = answer is False or answer in ([], {})
    return answer is _BLANK or answer is None or (emptied and not ask.default)
