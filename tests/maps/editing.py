"""The map editor through Django's client."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile


class Inputs(HTMLParser):
    """What a browser would send."""

    def __init__(self, response):
        super().__init__()
        self.sent, self._select, self._area = {}, None, None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if (
            tag == "input"
            and "name" in given
            and given.get("type") != "file"
            and (given.get("type") != "checkbox" or "checked" in given)
        ):
            self.sent.setdefault(given["name"], []).append(given.get("value", ""))
        elif tag == "option" and "selected" in given:
            self.sent[self._select] = [given["value"]]
        self._select = given["name"] if tag == "select" else self._select
        self._area = given["name"] if tag == "textarea" else None

    def handle_data(self, data):
        if self._area:
            self.sent[self._area], self._area = [data], None


def upload(content, name="map.yaml"):
    return SimpleUploadedFile(name, content)


def send(client, kept, region="", **fields):
    address = f"/maps/{kept.pk}"
    response = client.post(address, Inputs(client.get(address, {"region": region})).sent | fields)
    kept.refresh_from_db()
    return response
