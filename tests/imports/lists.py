"""Small army lists, written for these tests."""

import json
import zipfile
from io import BytesIO
from xml.sax.saxutils import quoteattr

NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"


def pick(name, points=None, *parts, type="unit", number=1, **more):
    costs = {"costs": [{"name": " PL", "value": 3}, {"name": "pts", "value": points}]} if points else {}
    return {"name": name, "type": type, "number": number, **costs, "selections": list(parts), **more}


def army(*selections, points=None, forces=(), name="Grey Watch"):
    force = {
        "name": "Patrol",
        "catalogueName": "Watch",
        "selections": list(selections),
        "forces": list(forces),
    }
    costs = [{"name": "pts", "value": points}] if points else []
    return {"name": name, "gameSystemName": "Skirmish", "costs": costs, "forces": [force]}


def as_json(roster):
    return json.dumps({"roster": roster}).encode()


def _element(tag, node):
    attributes = "".join(f" {key}={quoteattr(str(v))}" for key, v in node.items() if not isinstance(v, list))
    lists = "".join(
        f"<{key}>{''.join(_element(key.replace('ies', 'ys')[:-1], item) for item in items)}</{key}>"
        for key, items in node.items()
        if isinstance(items, list)
    )
    return f"<{tag}{attributes}>{lists}</{tag}>\n"


def as_xml(roster):
    root = _element("roster", roster | {"xmlns": NAMESPACE})
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}'.encode()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    content = BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def as_zip(roster):
    return zipped({"any name.ros": as_xml(roster), "__MACOSX/._any name.ros": b"\0"})


SQUAD = pick(
    "Wardens", 5, pick("Leader", 20, type="model"), pick("Warden", 60, type="model", number=4), id="a1"
)
WATCH = army(
    pick("Battle Size", type="upgrade"), SQUAD, pick("Éclaireur", 40, type="model", id="a2"), points=125
)
