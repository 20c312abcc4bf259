"""Fills in a page's form as a browser without scripts does."""

import json

from tests.web.markup import Page
from vexil.club.models import StoredGame


class Filling:
    def __init__(self, client, address, form="setup"):
        self.client, self.address, self.id = client, address, form
        self.reload()

    def reload(self):
        return self._show(self.client.get(self.address))

    def _show(self, answer):
        self.answer = answer
        if answer.status_code != 303:
            self.page = Page(answer.text)
            self.data = next(
                (each.data for each in self.page.forms if each.attributes.get("id") == self.id), None
            )
        return self

    @property
    def text(self):
        return " ".join(self.page.text.split())

    def __getitem__(self, name):
        return self.data[name][0]

    def type(self, prefix="", /, **answers):
        self.data |= {prefix + name: [str(value)] for name, value in answers.items()}
        return self

    def set(self, name, value):
        return self.type(**{name: value})

    def pick(self, name, row):
        """Chooses the row whose name is in the input `row`."""
        return self.set(name, self[f"key.{row}"])

    def picked(self, name):
        """The input that holds the name of the row that this field refers to."""
        keys = {values[0]: key.removeprefix("key.") for key, values in self.data.items() if key[:4] == "key."}
        return keys.get(self[name])

    def press(self, edit="refresh"):
        return self.send(edit=edit)

    def send(self, **button):
        return self._show(self.client.post(self.address, self.data | button))

    def opened(self, **button):
        """Sends the form, and gives the setup of the draft game that it leads to."""
        assert self.send(**button).answer.status_code == 303, self.text
        return json.loads(StoredGame.objects.get(pk=self.answer.url.split("/")[2]).draft)["setup"]
