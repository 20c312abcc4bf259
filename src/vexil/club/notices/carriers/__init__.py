"""The services that carry notices. Each connects only to servers that the owner allows."""

from .base import ENDS_THE_ADDRESS, ENDS_THE_DELIVERY, OWNERS_PROBLEMS, PROBLEMS, Carrier, Later, Trouble
from .discord import Discord
from .mail import Mail
from .matrix import Matrix
from .push import Push
from .telegram import Telegram

CARRIERS: dict[str, type[Carrier]] = {
    "push": Push,
    "mail": Mail,
    "discord": Discord,
    "telegram": Telegram,
    "matrix": Matrix,
}

__all__ = [
    "CARRIERS",
    "ENDS_THE_ADDRESS",
    "ENDS_THE_DELIVERY",
    "OWNERS_PROBLEMS",
    "PROBLEMS",
    "Carrier",
    "Later",
    "Push",
    "Telegram",
    "Trouble",
]
