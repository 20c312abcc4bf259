"""The Django application of the club."""

from django.apps import AppConfig


class ClubConfig(AppConfig):
    name = "vexil.club"

    def ready(self) -> None:
        # Joined here, so that the lock knows nothing of notices or links. All of them need the models.
        from .games.links.settling import follow
        from .games.locking import game_changed, game_changing
        from .notices.amendments import tell_amendments
        from .notices.queueing import queue

        game_changing.connect(follow)
        game_changed.connect(queue)
        game_changed.connect(tell_amendments)
