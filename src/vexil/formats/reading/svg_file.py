"""An untrusted SVG: measured, stripped of all that could be run or fetched, and drawn as a picture."""

from __future__ import annotations

import re
import signal
import subprocess
import sys
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from math import isfinite
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse, tostring

from PIL import Image, ImageFont

from vexil.kernel import _

from ..writing.pictures import FONT
from . import rasteriser
from .documents import FileMistake, check_size, decode

MOST_BYTES = 25_000_000
# Both count a clone as often as it is drawn. The characters are those of attributes, less embedded pictures.
MOST_ELEMENTS = 20_000
MOST_CHARACTERS = 3_000_000
DEEPEST = 100
DRAWING_SECONDS = 30
# Outlines that cross a great deal would take all of that time. So a heavy drawing is first drawn small, as a
# sketch, to refuse it early.
SKETCHED_FROM_CHARACTERS = 300_000
SKETCH_SECONDS = 1.5

NAMESPACE = "http://www.w3.org/2000/svg"
_NEVER_DRAWN = {"script", "foreignObject", "metadata", "namedview"}
_ROOT = re.compile(r"<(?:\w{1,20}:)?svg[\s>/]", re.IGNORECASE)
_ENTITY = re.compile(r"""<!ENTITY\s+(\w{1,40})\s+(["'])([^"'&<%]{0,100})\2\s*>""")
_LENGTH = re.compile(r"\s*(\d*\.?\d+(?:e[+-]?\d{1,2})?)\s*(px|pt|pc|mm|cm|in|)\s*", re.IGNORECASE)
_SIZE_IN_STYLE = re.compile(r"(?<![\w-])(?:width|height)\s{0,9}:[^;]*;?")
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


def is_svg(content: bytes) -> bool:
    start = decode(content[:20_000]).lstrip()
    return start.startswith("<") and bool(_ROOT.search(start)) and "<html" not in start[:1000].casefold()


@dataclass(frozen=True)
class SvgFile:
    """A cleaned SVG. Its tags are without their namespace, and it is `width` by `height` units."""

    root: Element
    width: float
    height: float
    # It showed a picture that is in another file, which is not fetched.
    lacks_a_picture: bool

    @classmethod
    def read(cls, content: bytes, longest_side: int) -> SvgFile:
        check_size(content, MOST_BYTES)
        root = _parsed(_without_doctype(decode(content).lstrip()))
        lacks_a_picture = _strip(root)
        characters = _measure(root)
        left, top, width, height = _view_box(root)
        scale = longest_side / max(width, height)
        across, down = max(round(width * scale), 1), max(round(height * scale), 1)
        root.set("style", _SIZE_IN_STYLE.sub("", root.get("style", "")))
        root.attrib |= {"width": str(across), "height": str(down), "preserveAspectRatio": "none"}
        root.attrib |= {"viewBox": f"{left} {top} {width} {height}", "xmlns": NAMESPACE}
        file = cls(root, across, down, lacks_a_picture)
        if characters > SKETCHED_FROM_CHARACTERS and file._is_slow_to_sketch():
            raise _too_intricate_to_draw()
        return file

    @property
    def has_styling(self) -> bool:
        """Whether it has any style or picture. Bare outlines would be drawn all black."""
        return any(
            each.tag in ("style", "image") or any(map(each.get, ("style", "fill", "stroke")))
            for each in self.root.iter()
        )

    def text(self) -> bytes:
        written: bytes = tostring(self.root, "utf-8")
        return written

    def png(self) -> bytes:
        """Draws it in another process, since a few bytes of filters or patterns can ask for gigabytes."""
        drawn = _rasterise(self.text())
        if drawn.returncode:
            raise _too_intricate_to_draw()
        return drawn.stdout

    def _is_slow_to_sketch(self) -> bool:
        """Whether drawing it small takes too long.

        Embedded pictures are left out: size makes no difference to them.
        """
        if sys.platform != "linux":
            return False
        without_pictures = re.sub(rb'href="data:[^"]*"', b"", self.text())
        return _rasterise(without_pictures, str(SKETCH_SECONDS)).returncode == -signal.SIGPROF


def _rasterise(svg: bytes, *sketch_seconds: str) -> subprocess.CompletedProcess[bytes]:
    command = [
        sys.executable,
        "-P",
        str(Path(rasteriser.__file__)),
        str(FONT),
        _font_family(),
        *sketch_seconds,
    ]
    try:
        return subprocess.run(command, input=svg, capture_output=True, check=False, timeout=DRAWING_SECONDS)
    except subprocess.TimeoutExpired:
        raise _too_intricate_to_draw() from None


def _too_intricate_to_draw() -> FileMistake:
    return FileMistake(_("This SVG is too intricate to draw. Export it as a PNG."))


def _font_family() -> str:
    return str(ImageFont.truetype(FONT).getname()[0])


def _without_doctype(text: str) -> str:
    """The text from `<svg` on, with the short entities expanded by which Illustrator names its namespaces.

    Any other entity is then an error.
    """
    root = _ROOT.search(text)
    if root is None:
        raise FileMistake(_("This is not an SVG drawing."))
    before, body = text[: root.start()], text[root.start() :]
    entities = {name: value for name, _quote, value in _ENTITY.findall(before[:20_000])}
    if body.count("<") > 3 * MOST_ELEMENTS or body.count("=") + body.count("&") > 30 * MOST_ELEMENTS:
        raise _too_large()
    if entities:
        body = re.sub(r"&(\w{1,40});", lambda used: entities.get(used[1], used[0]), body)
    # The lines keep their numbers.
    return "\n" * before[:20_000].count("\n") + body


def _parsed(text: str) -> Element:
    depth = 0
    try:
        # With no doctype there is no entity to expand and nothing to fetch.
        for event, element in iterparse(BytesIO(text.encode(errors="replace")), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > DEEPEST:
                raise _too_large()
            if event == "end":
                element.tag = element.tag.rpartition("}")[2]
    except ParseError as error:
        raise FileMistake(_("The SVG is damaged, or only a part of it arrived."), error.position[0]) from None
    root: Element = element
    root.tag = "svg"
    return root


def _strip(root: Element) -> bool:
    """Removes scripts, and all links but those within the file and embedded pictures.

    Returns whether a picture was lost.
    """
    lost = False
    for element in root.iter():
        element[:] = [child for child in element if child.tag not in _NEVER_DRAWN]
        for name in [name for name in element.attrib if name.rpartition("}")[2] == "href"]:
            address = element.attrib.pop(name).strip()
            if element.tag not in ("image", "feImage") and address.startswith("#"):
                element.set("href", address)
            elif picture := _embedded_picture(address):
                element.set("href", picture)
            else:
                lost |= element.tag == "image"
    return lost


def _embedded_picture(address: str) -> str | None:
    """A `data:` address rewritten with the picture's true type, or None if it holds no picture.

    The renderer then cannot take it for another SVG.
    """
    kind, _comma, encoded = address.partition(",")
    if kind.startswith("data:") and kind.endswith(";base64"):
        with suppress(ValueError, OSError, SyntaxError, Image.DecompressionBombError):
            content = b64decode(encoded)
            with Image.open(BytesIO(content), formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
                format = "jpeg" if image.format == "MPO" else str(image.format).lower()
            return f"data:image/{format};base64,{b64encode(content).decode()}"
    return None


def _measure(root: Element) -> int:
    """Refuses an SVG that is past the limits, and returns its number of characters."""
    by_id = {f"#{element.get('id')}": element for element in root.iter() if "id" in element.attrib}

    def drawn(element: Element, depth: int) -> Iterator[Element]:
        if depth > DEEPEST:
            raise _too_large()
        yield element
        cloned = by_id.get(element.get("href", "")) if element.tag == "use" else None
        for child in [*element, *([] if cloned is None else [cloned])]:
            yield from drawn(child, depth + 1)

    characters = 0
    for count, element in enumerate(drawn(root, 0), 1):
        characters += sum(len(value) for name, value in element.attrib.items() if name != "href")
        characters += len(element.text or "") + len((element.tail or "").strip())
        if count > MOST_ELEMENTS or characters > MOST_CHARACTERS:
            raise _too_large()
    return characters


def _view_box(root: Element) -> tuple[float, float, float, float]:
    with suppress(ValueError):
        left, top, width, height = map(float, root.get("viewBox", "").replace(",", " ").split())
        if isfinite(left + top) and 1e-6 < min(width, height) <= max(width, height) < 1e12:
            return left, top, width, height
    sides = [_LENGTH.fullmatch(root.get(side, "")[:30]) for side in ("width", "height")]
    width, height = (float(side[1]) * _PIXELS[side[2].lower()] if side else 0 for side in sides)
    if min(width, height) < 1e-6:
        raise FileMistake(_("The SVG does not say how large it is. Open it, and save it again."))
    return 0, 0, width, height


def _too_large() -> FileMistake:
    return FileMistake(
        _(
            "An SVG may have at most {elements} objects, {depth} groups deep, and {size} MB of outlines. "
            "Save only the layers that you need.",
            elements=MOST_ELEMENTS,
            depth=DEEPEST,
            size=MOST_CHARACTERS // 1_000_000,
        )
    )
