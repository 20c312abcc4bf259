"""Time and peak memory of each reader on the worst files that we could build."""

import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from io import BytesIO
from itertools import product
from math import cos, pi, sin
from pathlib import Path
from random import Random

import django
import pillow_heif
from PIL import Image

from tests.imports import lists, sheets
from tests.maps import drawings
from vexil.formats.reading.documents import FileMistake, read_document
from vexil.formats.reading.drawn_maps import svg
from vexil.formats.reading.roster import read_roster
from vexil.kernel import Refusal


def _workbook(part, old, new):
    with zipfile.ZipFile(BytesIO(sheets.workbook([["name", "men"], ["A", 5]]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    assert old in parts[part]
    return lists.zipped(parts | {part: parts[part].replace(old, new + old, 1)})


def _bomb():
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("a.ros", "w") as member:
        for _megabyte in range(500):
            member.write(b" " * 1_000_000)
    return file.getvalue()


def _picture(side, kind="PNG"):
    file = BytesIO()
    Image.new("1" if side > 5000 else "RGBA", (side, side)).save(file, kind, lossless=True, method=0)
    return file.getvalue()


def _noisy_webp(side):
    """Nearly as many bytes as a picture may have."""
    grain = Image.effect_noise((side, side), 20).convert("RGB")
    grain.save(file := BytesIO(), "WEBP", quality=80, method=0)
    return file.getvalue()


def _heic(side, tile=0):
    pixels = bytes(side * side * 3)
    pillow_heif.from_bytes("RGB", (side, side), pixels).save(
        file := BytesIO(), enc_params={"preset": "ultrafast"}, tile_size=tile
    )
    return file.getvalue()


def _circle(x, y, radius, corners):
    turns = [2 * pi * n / corners for n in range(corners)]
    return [(round(x + radius * cos(turn), 4), round(y + radius * sin(turn), 4)) for turn in turns]


def _blobs(count, curves):
    circles = (_circle(40 * (n % 29) + 20, 40 * (n // 29) + 20, 20, curves) for n in range(count))
    paths = (" ".join(f"S {x:.1f},{y:.1f} {x:.2f},{y:.2f}" for x, y in each) for each in circles)
    return "".join(f'<path d="M {path.split()[1]} {path} Z"/>' for path in paths)


def _scribble():
    rng = Random(1)
    moves = " ".join(
        f"{rng.randrange(999)},{rng.randrange(99)}" for _corner in range(svg.MOST_CHARACTERS // 7 - 9)
    )
    return f'<path d="M {moves} Z"/>'


def _islands(count, corners):
    circles = (_circle(n % 25, n // 25, 0.5, corners) for n in range(count))
    return drawings.geojson(*map(drawings.feature, circles))


def _photo(content):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from vexil.formats.reading.photo import reencode

    reencode(content)


def _ships(content):
    return sheets.loaded(content, sheets.SHIPS)


_BLURS = (
    '<filter id="f"><feGaussianBlur stdDeviation="90"/></filter>'
    + '<g filter="url(#f)" opacity=".9">' * 50
    + drawings.square(-2000, -2000, 6000)
    + "</g>" * 50
)
_SHEET = "xl/worksheets/sheet1.xml"
_ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 35))
_UNITS = [["name", "men", "weapons", "armour"], *([f"U{n}", 50, "heavy", "none"] for n in range(1000))]
CASES = {
    "1,000 units, XLSX": (sheets.loaded, lambda: sheets.workbook(_UNITS)),
    "a zip of 500 MB": (read_roster, _bomb),
    "XML, 390,000 selections": (
        read_roster,
        lambda: b"<roster><selections>" + b"<selection/>" * 390_000 + b"</selections></roster>",
    ),
    "JSON, 190,000 selections": (read_roster, lambda: lists.as_json({"selections": [{}] * 190_000})),
    "a list in text of 8 MB": (read_roster, lambda: b"Levy - 10\n" * 799_000),
    "a list in text, 2,000 units that miss their total": (
        read_roster,
        lambda: b"Total: 7\n" + b"Levy (1 pts)\n* 1x Levy (+1 pts)\n" * 2000,
    ),
    "a list in text, one unit of 4,999 lines": (
        read_roster,
        lambda: b"Levy (1 pts)\n" + b"* 2x Levy: a\n* Levy Champion\n" * 2499,
    ),
    "a list in text, 200,000 characters of digits and marks": (
        read_roster,
        lambda: b"\n".join(
            (mark * 999)[:999] for mark in (b"1 ", b"(1) a", b"*a ", b"-", b"a1:", b"+ ", b"a ", b"<<a") * 25
        ),
    ),
    "YAML, aliases doubled 35 times": (read_document, _ALIASES.encode),
    "YAML, 390,000 values": (read_document, lambda: b"- []\n" * 390_000),
    "a PNG of 25 million pixels": (_photo, lambda: _picture(5000)),
    "a WebP of 25 million pixels": (_photo, lambda: _picture(5000, "WEBP")),
    "a HEIC of 25 million pixels": (_photo, lambda: _heic(5000)),
    "a lossy WebP of 65 million pixels": (_photo, lambda: _noisy_webp(8060)),
    "a HEIC of 65 million pixels in tiles": (_photo, lambda: _heic(8060, tile=512)),
    "SVG, 400 regions of 80 curves": (drawings.Imported, lambda: drawings.svg(_blobs(400, 80))),
    "SVG, outlines just within their limit": (drawings.Imported, lambda: drawings.svg(_scribble())),
    "SVG, blurs within blurs": (drawings.Imported, lambda: drawings.svg(_BLURS)),
    "SVG, 2 million objects": (drawings.Imported, lambda: drawings.svg("<g/>" * 2_000_000)),
    "GeoJSON, 490,000 corners": (drawings.Imported, lambda: _islands(490, 1000)),
    "GeoJSON, 25 MB of lists": (drawings.Imported, lambda: b'{"type":"Polygon","a":[' + b"[]," * 8_000_000),
    "ODS, 490,000 cells in a row": (
        sheets.loaded,
        lambda: sheets.open_document(sheets.open_sheet(sheets.open_row("<t:table-cell/>" * 490_000))),
    ),
    "a PNG of 144 million pixels": (_photo, lambda: _picture(12_000)),
    "CSV, 8 MB of commas": (sheets.loaded, lambda: b"name,men\n" + b"," * 7_999_000),
    "CSV, one row of 1,900,000 cells": (sheets.loaded, lambda: b"name,men\n" + b"ab," * 1_900_000),
    "XLSX, 240,000 cells in a row": (
        sheets.loaded,
        lambda: _workbook(_SHEET, b"</sheetData>", b"<row>" + b"<c/>" * 240_000 + b"</row>"),
    ),
    "XLSX, 45,000 styles": (
        sheets.loaded,
        lambda: _workbook("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 45_000),
    ),
    "a post of 100,000 characters": (_ships, lambda: (b"1 a b c d " * 199 + b"\n") * 50),
}


def measure(case, path):
    start, outcome = sum(os.times()[:4]), "read"
    try:
        CASES[case][0](Path(path).read_bytes())
    except (FileMistake, Refusal):
        outcome = "refused"
    seconds = sum(os.times()[:4]) - start
    # An SVG is drawn by a second process.
    processes = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    peak = max(resource.getrusage(each).ru_maxrss for each in processes) / (
        1e6 if sys.platform == "darwin" else 1e3
    )
    print(f"| {case} | {outcome} | {seconds:.1f} s | {peak:.0f} MB |")


def build(case, path):
    Path(path).write_bytes(CASES[case][1]())


if __name__ == "__main__" and sys.argv[1:]:
    {"build": build, "measure": measure}[sys.argv[1]](*sys.argv[2:])
elif __name__ == "__main__":
    # A child starts with its parent's peak, so the parent builds nothing.
    with tempfile.NamedTemporaryFile() as scratch:
        for name, step in product(CASES, ["build", "measure"]):
            subprocess.run([sys.executable, "-m", __spec__.name, step, name, scratch.name], check=True)
