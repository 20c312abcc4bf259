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
    """Set a member's password, the owner's too, and end their sessions, tokens, links and notices."""
    require_club(data)
    open_club(data)

    from vexil.club.models import Member
    from vexil.club.operations import access

    with readable(operator()):
        member = find({each.name: each for each in Member.objects.all()}, name, _("member"))
        access.reset_password(member, typer.prompt("New password", hide_input=True, confirmation_prompt=True))
    if member.suspended:
        tell(_("{name} has the new password, but is suspended.", name=member.name))
    else:
        tell(_("{name} can sign in with the new password.", name=member.name))
