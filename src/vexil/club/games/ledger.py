"""What games have paid, summed over games."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Q

from vexil.kernel import REFEREE, RuleSet, name_key

from ..models import Member, Payment, StoredGame


@dataclass
class Receipt:
    game: StoredGame
    paid_at: datetime
    purses: Counter[str] = field(default_factory=Counter)


@dataclass
class Account:
    name: str
    own: bool
    purses: Counter[str] = field(default_factory=Counter)
    receipts: dict[str, Receipt] = field(default_factory=dict)


def ledger(member: Member) -> dict[RuleSet, list[Account]]:
    """By rule set, the member's own account, then those of the players in the games that they referee."""
    refereed = member.seats.filter(name=REFEREE).values("game")
    payments = Payment.objects.filter(Q(member=member) | Q(game__in=refereed)).select_related(
        "game", "member"
    )
    books: dict[RuleSet, dict[int | str, Account]] = defaultdict(dict)
    for payment in payments.filter(game__deleted_at=None).defer("game__snapshot").order_by("-paid_at"):
        if not payment.game.playable:
            continue
        name = payment.member.name if payment.member else payment.seat
        account = books[payment.game.ruleset].setdefault(
            payment.member_id or name_key(name), Account(name, payment.member == member)
        )
        receipt = account.receipts.setdefault(payment.game_id, Receipt(payment.game, payment.paid_at))
        account.purses[payment.purse] += payment.amount
        receipt.purses[payment.purse] += payment.amount
    return {
        ruleset: sorted(book.values(), key=lambda each: (not each.own, each.name))
        for ruleset, book in books.items()
    }
