"""Stand-ins for the services, on loopback, and a club whose owner has allowed them."""

import json
import re
import threading
from dataclasses import dataclass
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import vobject
from aiosmtpd.controller import Controller
from django.db import connection

from tests.club import client_of, member
from tests.site import free_port
from vexil.club.models import Member
from vexil.club.notices import outbox
from vexil.club.notices.models import Address

NEVER = "never"
BOT_TOKEN, MATRIX_TOKEN = "123:bot-secret", "syt_matrix_secret"


@dataclass
class Call:
    method: str
    path: str
    headers: object
    body: dict
    png: bytes | None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw, png = self.rfile.read(int(self.headers.get("Content-Length", 0))), None
        if self.headers.get("Content-Encoding") == "aes128gcm":
            raw = json.dumps({"encrypted": raw.hex()})
        elif "multipart" in (kind := self.headers.get("Content-Type", "")):
            form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + raw, policy=policy.HTTP)
            fields = {
                part.get_param("name", header="content-disposition"): part for part in form.iter_parts()
            }
            raw, png = (fields[name].get_payload(decode=True) for name in ("payload_json", "files[0]"))
        answer = self.server.answer(Call(self.command, self.path, self.headers, json.loads(raw or "{}"), png))
        if answer == NEVER:
            self.server.closing.wait()
            return
        status, body, headers = answer
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_PUT = do_POST

    def log_message(self, *arguments):
        pass


class Chat(ThreadingHTTPServer):
    """Every web service in one. It answers from `script` first: an answer, or a function."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls, self.kept, self.script, self.updates = [], [], [], []
        self.account, self.membership = "@vexil:club.example", "join"
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def webhook(self, number=1):
        return f"{self.url}/api/webhooks/{number}/hook-secret"

    def answer(self, call):
        self.calls.append(call)
        scripted = self.script.pop(0) if self.script else None
        answer = (scripted() if callable(scripted) else scripted) or self._usual(call)
        if answer != NEVER and answer[0] == 200 and self._text(call):
            self.kept.append(call)
        return answer

    def _usual(self, call):
        if call.path.startswith("/api/v10/webhooks/"):
            return 200 if len(call.body["content"]) <= 2000 else 400, {}, {}
        if call.path.startswith("/push/"):
            return 201, b"", {}
        if call.path.startswith(f"/bot{BOT_TOKEN}/"):
            results = {"getMe": {"username": "club_bot"}, "getUpdates": self.updates, "sendMessage": {}}
            return 200, {"ok": True, "result": results[call.path.rpartition("/")[2]]}, {}
        if call.headers["Authorization"] == f"Bearer {MATRIX_TOKEN}":
            return (
                200,
                {"user_id": self.account, "room_id": "!room:club.example", "membership": self.membership},
                {},
            )
        return 401, {}, {}

    def _text(self, call):
        return call.body.get("content") or call.body.get("text") or call.body.get("body")

    def take(self, path=""):
        """The texts kept since the last time, at paths that hold this."""
        taken = [call for call in self.kept if path in call.path]
        self.kept = [call for call in self.kept if path not in call.path]
        return list(map(self._text, taken))


class Mailbox:
    def __init__(self, **options):
        self.mails, self.script, self.port = [], [], free_port()
        self._server = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=30, **options
        )
        self._server.start()

    def close(self):
        self._server.stop()

    async def handle_DATA(self, server, session, envelope):
        if self.script:
            return self.script.pop(0)
        mail = message_from_bytes(envelope.content, policy=policy.default)
        mail.recipients = envelope.rcpt_tos
        self.mails.append(mail)
        return "250 OK"

    @property
    def form(self):
        return {
            "server": "127.0.0.1",
            "port": str(self.port),
            "security": "none",
            "sender": "vexil@club.example",
        }

    def take(self):
        taken, self.mails = self.mails, []
        return taken


def text_of(mail, kind="plain"):
    return mail.get_body((kind,)).get_content().replace("\r\n", "\n")


def link_in(mail):
    return re.search(r"/notices/\S+", text_of(mail))[0]


def owner():
    Member.objects.filter(pk=member("owner").pk).update(is_owner=True)
    return client_of("owner")


def allow(service, **form):
    return owner().post("/services", {"do": "allow", "service": service, **form})


def flush():
    while outbox.send_next():
        pass


def in_thread(job):
    try:
        return job()
    finally:
        connection.close()


def add(name, service, target="", client=None):
    return (client or client_of(name)).post("/notices", {"do": "add", "service": service, "target": target})


def address_of(name):
    return Address.objects.filter(member__name=name).latest("pk")


def on_discord(chat, name, number, kinds=None, hours=6):
    assert add(name, "discord", chat.webhook(number)).status_code == 303
    if kinds is not None:
        form = {"do": "choose", "address": address_of(name).pk, "kinds": kinds, "remind_hours": hours}
        client_of(name).post("/notices", form)
    flush()
    assert len(chat.take(f"/{number}/")) == 1


def by_mail(mailbox, name, target):
    add(name, "mail", target)
    flush()
    (mail,) = mailbox.take()
    client_of(None).post(link_in(mail), {"do": "confirm"})


def on_telegram(chat, name):
    add(name, "telegram")
    address = address_of(name)
    chat.updates.append({"message": {"text": f"/start {address.token}", "chat": {"id": 42}}})
    client_of(name).post("/notices", {"do": "started", "address": address.pk})


def channel(chat, row, number=9, **form):
    form = {"do": "add", "target": chat.webhook(number), **form}
    assert client_of("marshal").post(f"/games/{row.pk}/notices", form).status_code == 303
    flush()
    assert len(chat.take(f"/{number}/")) == 1
    chat.calls.clear()


def feed_of(name, row=None):
    """Makes the secret address of this game's feed, or of the calendar."""
    client, page = client_of(name), f"/games/{row.pk}/notices" if row else "/notices"
    client.post(page, {"do": "feed"})
    return re.search(r"/feeds/[\w.-]+", client.get(page).text)[0]


def events(path):
    calendar = vobject.readOne(client_of(None).get(path).text)
    return {
        each.uid.value.partition("-")[2].partition("@")[0]: each
        for each in calendar.contents.get("vevent", [])
    }
