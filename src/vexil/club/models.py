"""The club's tables: members, games, seats and what members keep."""

from __future__ import annotations

import secrets
import unicodedata
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from vexil import catalogue
from vexil.kernel import REFEREE, Phrase, RuleSet, Wording, spelling
from vexil.kernel.recording.log import digest

from .database import StorableExact

# Django finds an app's models through this module.
from .notices import models as _notices  # noqa: F401

NAME_LENGTH = 120
# How the names start of the tables whose rows can all be made again. A backup leaves them empty.
CACHE_TABLES = "club_cached_"

models.CharField.register_lookup(StorableExact)
models.TextField.register_lookup(StorableExact)


def fold(name: str) -> str:
    """A name as `Member.folded` holds it, which is unique.

    It folds less than `name_key`, by which two stored members may have the same name.
    """
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


class Club(models.Model):
    """One row, by which a server knows that it holds the same secret key as the others."""

    key_digest = models.CharField(max_length=64)


class ChosenQuota(models.Model):
    """A quota that the owner has changed from its usual value."""

    name = models.CharField(max_length=32, primary_key=True)
    most = models.PositiveIntegerField()


class Members(BaseUserManager["Member"]):
    def called(self, name: str) -> Member | None:
        """The member of this name, however it is spelt. Where several match, the closest spelling wins."""
        if exact := self.filter(folded=fold(name)).first():
            return exact
        spelt = spelling(name, self.values_list("name", flat=True))
        return self.filter(name=spelt).first() if spelt else None

    def get_by_natural_key(self, username: str | None) -> Member:
        if member := self.called(username or ""):
            return member
        raise self.model.DoesNotExist


class Member(AbstractBaseUser):
    name = models.CharField(max_length=NAME_LENGTH)
    folded = models.TextField(unique=True)
    is_owner = models.BooleanField(default=False)
    is_administrator = models.BooleanField(default=False, db_default=False)
    suspended = models.BooleanField(default=False, db_default=False)
    # Changing it ends every session, even though the password stays.
    session_nonce = models.CharField(max_length=32, blank=True, default="", db_default="")
    # Changing it ends the reset links made so far.
    reset_nonce = models.CharField(max_length=64, blank=True, default="", db_default="")
    reset_made_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # Blank follows the browser.
    time_zone = models.CharField(max_length=64, blank=True)
    language = models.CharField(max_length=8, blank=True)

    USERNAME_FIELD = "folded"
    objects: ClassVar[Members] = Members()

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        """False for a suspended member. Django asks this at each sign-in and each request."""
        return not self.suspended

    @property
    def administers(self) -> bool:
        return self.is_owner or self.is_administrator

    def get_session_auth_hash(self) -> str:
        of_password = super().get_session_auth_hash()
        return digest(of_password + self.session_nonce) if self.session_nonce else of_password


class ClubInvite(models.Model):
    """A link that makes an account, with no seat in any game."""

    made_by = models.ForeignKey(Member, models.CASCADE, related_name="club_invites")
    # The link follows from this and the server's key.
    nonce = models.CharField(max_length=32)
    reusable = models.BooleanField(default=False)
    expires_at = models.DateTimeField()


class Token(models.Model):
    """A personal token for the API. Only its hash is kept."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)


class Attempt(models.Model):
    """A try at a password or a link, for `throttle`."""

    # A hash, so that no address and no mistyped password is stored.
    key = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(db_index=True)


class SentForm(models.Model):
    """A form that was sent lately, so that sending it again gives the same answer and does nothing more."""

    # A keyed hash of the form's address and contents.
    key = models.CharField(primary_key=True, max_length=64)
    sent_at = models.DateTimeField(db_index=True)
    # Null while the first sending is under way.
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    location = models.TextField(blank=True)
    # Set if the form signed the member in, which a repeat does too for as long as the password stands.
    password_stamp = models.CharField(max_length=64, blank=True)


def new_game_id() -> str:
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _letter in range(10))


def new_secret() -> bytes:
    return secrets.token_bytes(32)


class StoredGame(models.Model):
    ARCHIVED, ABANDONED = "archived", "abandoned"

    id = models.CharField(primary_key=True, max_length=16, default=new_game_id)
    ruleset_id = models.CharField(max_length=NAME_LENGTH)
    title = models.CharField(max_length=NAME_LENGTH)
    public = models.BooleanField(default=False)
    demo = models.BooleanField(default=False)
    # The setup and options as JSON, kept as text because their order matters. Null once published.
    draft = models.TextField(null=True)
    dice_secret = models.BinaryField(default=new_secret)
    # Goes up with every change that a page should show.
    revision = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField(default=timezone.now)
    # The draft as it was published, from which the game is played again. Null if that is not known.
    opened_from = models.TextField(null=True)
    # Whether the open link leads to a form for the referee to approve, rather than straight to a seat.
    takes_sign_ups = models.BooleanField(default=False, db_default=False)
    # Blank, `ARCHIVED` or `ABANDONED`.
    put_away = models.CharField(max_length=16, blank=True, default="", db_default="")
    deleted_at = models.DateTimeField(null=True)
    # The texts and photos that were struck from it, as JSON, or blank.
    strikes = models.TextField(blank=True, default="", db_default="")
    # Whether it ever had an announcement or a battle's date. If not, its page need not look for any.
    has_reminders = models.BooleanField(default=False, db_default=False)

    # For the game in which a campaign's battle is fought. `LinkedBattle` has the rest.
    campaign = models.ForeignKey("self", models.CASCADE, null=True, related_name="battle_games")
    # Whether it ever had such a battle. If not, nothing need look for any.
    has_battles = models.BooleanField(default=False, db_default=False)
    # A campaign and its battles may be out of step, so the worker must look at them.
    unsettled = models.BooleanField(default=False, db_default=False, db_index=True)

    # Whose quota it counts against.
    made_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    # The rest follows from the log, and is kept for lists, for the clock and for speed.
    head = models.PositiveIntegerField(default=0)
    # The characters of its entries. Null until they are first counted.
    log_size = models.PositiveBigIntegerField(null=True)
    finished = models.BooleanField(default=False)
    paused = models.BooleanField(default=False, db_default=False)
    # Its log cannot be read, or its rules fail on it.
    broken = models.BooleanField(default=False, db_default=False)
    # As `stored_wording` writes it. Blank until it is first worked out.
    headline = models.TextField(blank=True, default="", db_default="")
    has_paid = models.BooleanField(default=False)
    # While it hides secrets: the ids, as JSON, of those who have seen them all and taken no seat since.
    all_seeing = models.TextField(null=True)
    deadline = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    snapshot = models.BinaryField(null=True)
    snapshot_version = models.CharField(max_length=64, blank=True)

    @property
    def ruleset(self) -> RuleSet:
        return catalogue.ruleset(self.ruleset_id)

    @property
    def shown_title(self) -> Wording:
        """The title to show. A demo's is Vexil's own text, which each reader gets in their language."""
        return Phrase(self.title.replace("{", "{{").replace("}", "}}")) if self.demo else self.title

    @property
    def playable(self) -> bool:
        """Whether its rule set is installed.

        If not, the game must still not break the lists that it is in.
        """
        return catalogue.installed(self.ruleset_id)

    @property
    def ruleset_name(self) -> Wording:
        return self.ruleset.name if self.playable else self.ruleset_id

    @property
    def published(self) -> bool:
        return self.draft is None

    @property
    def hides_secrets(self) -> bool:
        return self.all_seeing is not None

    @property
    def setup_is_known(self) -> bool:
        return bool(self.opened_from or self.ruleset.setup_from)

    @property
    def stopped(self) -> bool:
        """Whether it is archived, abandoned or deleted.

        It then takes no order, awaits nobody and has no clock.
        """
        return bool(self.put_away or self.deleted_at)


class LinkedBattle(models.Model):
    """A campaign's battle that is fought as a game of its own. It changes under the campaign's lock."""

    # `REWOUND` is counted, by a report that its game no longer bears out. `DROPPED` has left the campaign.
    OPEN, COUNTED, REWOUND, BY_HAND, DROPPED = "open", "counted", "rewound", "by-hand", "dropped"

    campaign = models.ForeignKey(StoredGame, models.CASCADE, related_name="links")
    # Its `Encounter`'s.
    key = models.TextField()
    status = models.CharField(max_length=16, default=OPEN)
    # Null if it could not be opened, or is gone for good.
    game = models.OneToOneField(StoredGame, models.SET_NULL, null=True, related_name="link")
    # These two are as `stored_wording` writes them. The second is why it is reported by hand.
    title = models.TextField()
    reason = models.TextField(blank=True)
    secret = models.BooleanField(default=False)
    # A `Cast` as JSON.
    cast = models.TextField(blank=True)
    # Its `Fielding`'s, by which a battle that a rewind brings back finds its game again.
    fingerprint = models.CharField(max_length=64, blank=True)
    # The receipt that its latest report quoted, and that report's digest.
    receipt = models.CharField(max_length=64, blank=True)
    report = models.CharField(max_length=64, blank=True)
    # Its game is paused for the campaign's sake, and goes on when the campaign does.
    held = models.BooleanField(default=False)
    # A digest of the campaign's seats as they were last copied to its game.
    seating = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "key"], condition=~models.Q(status="dropped"), name="one_link_a_battle"
            )
        ]


class StoredEntry(models.Model):
    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    line = models.TextField()
    private = models.TextField(null=True)
    # In a game with secrets, what the line holds only as hashes.
    hidden = models.TextField(null=True)
    # Identifies the form or request that made the entry, so that sending it again makes no second one.
    key = models.CharField(max_length=64, null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_order_of_entries"),
            models.UniqueConstraint(fields=["game", "key"], name="one_entry_a_request"),
        ]


class Seat(models.Model):
    """A player's place in a game, or one referee's. Without a member, a referee or the computer plays it."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="seats")
    awaited = models.BooleanField(default=False)
    # What is awaited, in a few words, as `stored_wording` writes it.
    task = models.TextField(blank=True, default="", db_default="")
    # Only without a member.
    computer = models.BooleanField(default=False, db_default=False)
    # The digest of the link by which its holder came, and which leads them back to the game.
    taken_by_link = models.CharField(max_length=64, blank=True, default="", db_default="", db_index=True)
    # In a game that came from another club, until somebody takes the seat: whether a referee played it there.
    # Null if the transfer file did not say.
    played_by_referee = models.BooleanField(null=True, default=False, db_default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "name"], condition=~models.Q(name=REFEREE), name="one_seat_a_name"
            )
        ]


class Invite(models.Model):
    """A link to a seat, good once; or, with no seat, a link that admits any number of newcomers."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="invites")
    seat = models.CharField(max_length=NAME_LENGTH, blank=True)
    # The link follows from this and the server's key, so it can be shown again, yet is not in the database.
    nonce = models.CharField(max_length=32)
    digest = models.CharField(max_length=64, unique=True)


class Applicant(models.Model):
    """A member who has come by a game's sign-up link, and what they have entered for its referee."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="applicants")
    member = models.ForeignKey(Member, models.CASCADE, related_name="applications")
    # The answers to the rule set's sign-up form, as JSON. Null until they are sent.
    data = models.TextField(null=True)
    # Whether it is for the referee to answer. If not, it is for the member to send, or to send again.
    pending = models.BooleanField(default=False)
    # What the referee wrote in sending it back.
    remark = models.TextField(blank=True)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="one_application_a_member")]


class Barred(models.Model):
    """A member whom a referee has put out of a game. Its open link does not let them back in."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="barred")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="barred_once")]


class HiddenGame(models.Model):
    """A game that a member keeps off their own home page."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="hidden_games")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="hidden_once")]


class Comment(models.Model):
    """A line of a game's thread. It is outside the log, so it can be deleted."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="comments")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="comments")
    # It is signed with a seat's name, which outlasts the account.
    seat = models.CharField(max_length=NAME_LENGTH)
    text = models.TextField()
    pinned = models.BooleanField(default=False)
    written_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]


class Background(models.Model):
    """The club's own text about a game: its setting, or its house rules."""

    game = models.OneToOneField(StoredGame, models.CASCADE, primary_key=True, related_name="+")
    text = models.TextField()


class Meeting(models.Model):
    """When and where a battle is fought: what is agreed, and what is proposed in its stead."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="meetings")
    # A `PendingBattle`'s key.
    battle = models.TextField()
    agreed_time = models.DateTimeField(null=True)
    agreed_place = models.CharField(max_length=NAME_LENGTH, blank=True)
    proposed_time = models.DateTimeField(null=True)
    proposed_place = models.CharField(max_length=NAME_LENGTH, blank=True)
    # These three name seats.
    proposed_by = models.CharField(max_length=NAME_LENGTH, blank=True)
    accepted_by = models.JSONField(default=list)
    declined_by = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Goes up whenever a date or a place changes, so that nobody answers one that they have not seen.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "battle"], name="one_meeting_a_battle")]


class Kept(models.Model):
    """A ship or an army that a member keeps between games, as its rule set's model gives it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="kept")
    ruleset_id = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=NAME_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH)
    data = models.TextField()

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["member", "ruleset_id", "kind", "name"], name="one_kept_a_name")
        ]


class FormDraft(models.Model):
    """What a member has typed in a setup form or its like, and not yet sent."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="form_drafts")
    # The address at which the form is resumed.
    place = models.CharField(max_length=400)
    ruleset_id = models.CharField(max_length=NAME_LENGTH)
    game = models.ForeignKey(StoredGame, models.CASCADE, null=True, related_name="form_drafts")
    title = models.CharField(max_length=NAME_LENGTH)
    # JSON. Null once the form with this nonce was sent or discarded.
    data = models.TextField(null=True)
    nonce = models.CharField(max_length=32)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "place"], name="one_draft_a_form")]


class KeptMap(models.Model):
    """A map in the editor. It is saved at every change, fit to play on or not."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="maps")
    ruleset_id = models.CharField(max_length=NAME_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH)
    # As its file has it, less the picture's bytes.
    data = models.TextField()
    # What `data` was before the last changes, a line each, for undo.
    earlier = models.TextField(default="")
    revision = models.IntegerField(default=0)
    digest = models.CharField(max_length=64, default="")
    jpeg = models.BinaryField(default=b"")
    # Where its earlier pictures lay, by digest, as JSON: one that is put back lies there again.
    placements = models.TextField(default="{}")

    class Meta:
        ordering = ["name", "pk"]

    @property
    def ruleset(self) -> RuleSet:
        return catalogue.ruleset(self.ruleset_id)


class KeptRules(models.Model):
    """A campaign's rules in the editor. They are saved at every change, fit to play by or not."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="kept_rules")
    ruleset_id = models.CharField(max_length=NAME_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH)
    # The editor's document, as JSON.
    data = models.TextField()
    # What `data` was before the last changes, and before the last undos, a line each.
    earlier = models.TextField(default="")
    later = models.TextField(default="")
    revision = models.IntegerField(default=0)
    saved_at = models.DateTimeField(default=timezone.now)
    # Whether the club's other members may use them.
    offered = models.BooleanField(default=False)
    map = models.ForeignKey(KeptMap, models.SET_NULL, null=True, related_name="+")
    # The running campaign that they would amend.
    game = models.ForeignKey(StoredGame, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["name", "pk"]

    @property
    def ruleset(self) -> RuleSet:
        return catalogue.ruleset(self.ruleset_id)


class Payment(models.Model):
    """A line of the ledger. It goes to whoever held the seat when it was paid, or else to its next holder."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="payments")
    seat = models.CharField(max_length=NAME_LENGTH)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="payments")
    purse = models.CharField(max_length=NAME_LENGTH)
    amount = models.BigIntegerField()
    paid_at = models.DateTimeField(default=timezone.now)


class StoredPhoto(models.Model):
    """A game's photo.

    It is kept in the database, so that one transaction and one backup hold a whole game.
    """

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="photos")
    digest = models.CharField(max_length=64)
    jpeg = models.BinaryField()
    # Whose quota it counts against.
    added_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "digest"], name="one_photo_a_digest")]


class Checkpoint(models.Model):
    """A game's position at one entry, from which a replay can start."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    # As `StoredGame.snapshot_version`.
    version = models.CharField(max_length=64)
    # Compressed by zlib, whose checksum shows any damage.
    position = models.BinaryField()

    class Meta:
        db_table = f"{CACHE_TABLES}checkpoint"
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_checkpoint_an_entry")]


class Scenery(models.Model):
    """A layer of a map that no move changes, as SVG. A page that shows it puts it here."""

    digest = models.CharField(primary_key=True, max_length=64)
    svg = models.TextField()
    drawn_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = f"{CACHE_TABLES}scenery"
