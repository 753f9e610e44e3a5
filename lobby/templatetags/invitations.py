"""The invitations' parts of other pages."""

from typing import Any

from django import template

from lobby.friends.pages import page_data
from lobby.tables.models import Table
from ratings.accounts.models import Player

register = template.Library()


@register.inclusion_tag("lobby/invitations/panel.html")
def invite_panel(player: Player, table: Table) -> dict[str, Any]:
    return {"data": page_data(player), "is_seated": table.seats.filter(player=player).exists()}
