"""Reads a page as a browser without scripts does."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class PageForm:
    attributes: dict
    # What sending it untouched would post.
    data: dict = field(default_factory=dict)
    # The names of the boxes that one can type in.
    boxes: list = field(default_factory=list)
    buttons: list = field(default_factory=list)

    def add(self, name, value):
        if name:
            self.data.setdefault(name, []).append(value)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self.tags, self.text = [], [], ""
        self._form = self._open = None
        self.feed(html)

    def form(self, **attributes):
        wanted = {name.replace("_", "-"): value for name, value in attributes.items()}
        return next(each for each in self.forms if wanted.items() <= each.attributes.items())

    @property
    def links(self):
        return [attributes["href"] for tag, attributes in self.tags if tag == "a" and "href" in attributes]

    @property
    def inline(self):
        """All that a strict content security policy would block."""
        return [
            (tag, attributes)
            for tag, attributes in self.tags
            if tag == "style"
            or (tag == "script" and "src" not in attributes and attributes.get("type") != "application/json")
            or any(name == "style" or name.startswith("on") for name in attributes)
            or (attributes.get("href") or "").startswith("javascript:")
        ]

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.append((tag, attributes))
        if tag == "form":
            self._form = PageForm(attributes)
            self.forms.append(self._form)
        elif self._form and "disabled" not in attributes:
            self._control(self._form, tag, attributes)

    def _control(self, form, tag, attributes):
        name, value, kind = attributes.get("name"), attributes.get("value"), attributes.get("type", "text")
        if tag == "input" and kind in ("radio", "checkbox"):
            if "checked" in attributes:
                if kind == "radio":
                    form.data.pop(name, None)
                form.add(name, "on" if value is None else value)
        elif tag == "input" and kind != "file":
            form.add(name, value or "")
            form.boxes += [name] if name and kind != "hidden" else []
        elif tag in ("select", "textarea") and name:
            self._open = tag, name
            form.add(name, None if tag == "select" else "")
            form.boxes += [name] if tag == "textarea" else []
        elif tag == "option" and self._open:
            values = form.data[self._open[1]]
            if values[-1] is None or "selected" in attributes:
                values[-1] = value
        elif tag == "button" and name:
            form.buttons.append({name: value or ""})

    def handle_data(self, data):
        self.text += data
        if self._open and self._open[0] == "textarea":
            values = self._form.data[self._open[1]]
            values[-1] += (data if values[-1] else data.removeprefix("\n")).replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif self._open and tag == self._open[0]:
            values = self._form.data[self._open[1]]
            values[:] = [value for value in values if value is not None]
            self._open = None
