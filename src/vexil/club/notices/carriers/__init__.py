"""The services that carry notices. Each connects only to the server that the owner has set for it."""

from .base import PROBLEMS, Carrier, Later, Trouble
from .discord import Discord
from .mail import Mail
from .matrix import Matrix
from .telegram import Telegram

CARRIERS: dict[str, type[Carrier]] = {
    "mail": Mail,
    "discord": Discord,
    "telegram": Telegram,
    "matrix": Matrix,
}

__all__ = ["CARRIERS", "PROBLEMS", "Carrier", "Later", "Telegram", "Trouble"]
