"""`vexil reset-password`."""

from __future__ import annotations

from typing import Annotated

import typer

from vexil.kernel import _, find

from .console import operator, readable, tell
from .data import DEFAULT_DATA, DataOption, open_club, require_club


def reset_password(
    name: Annotated[str, typer.Argument(help="The member's name.")], data: DataOption = DEFAULT_DATA
) -> None:
    """Set a member's password, the owner's too, and revoke his tokens."""
    require_club(data)
    open_club(data)

    from vexil.club.models import Member
    from vexil.club.people import accounts

    with readable(operator()):
        member = find({each.name: each for each in Member.objects.all()}, name, _("member"))
        accounts.reset_password(
            member, typer.prompt("New password", hide_input=True, confirmation_prompt=True)
        )
    tell(_("{name} can sign in with the new password.", name=member.name))
