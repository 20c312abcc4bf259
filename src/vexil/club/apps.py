"""The Django application of the club."""

from django.apps import AppConfig


class ClubConfig(AppConfig):
    name = "vexil.club"

    def ready(self) -> None:
        # Joined here, so that games know nothing of notices. Neither can be imported before the models are.
        from .games.locking import game_changed
        from .notices.queueing import queue

        game_changed.connect(queue)
