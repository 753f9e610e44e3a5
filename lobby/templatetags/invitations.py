"""The invitations' parts of other pages."""

from typing import Any

from django import template

from lobby.directory.presence import online_among
from lobby.friends.models import Tie
from lobby.friends.pages import page_data
from lobby.tables.models import Table
from ratings.accounts.models import Player

register = template.Library()


@register.inclusion_tag("lobby/invitations/panel.html")
def invite_panel(player: Player, table: Table) -> dict[str, Any]:
    return {"data": page_data(player), "is_seated": table.seats.filter(player=player).exists()}


@register.inclusion_tag("lobby/invitations/partner_choice.html")
def partner_choice(player: Player) -> dict[str, Any]:
    """Friends who are online come first."""
    ties = Tie.objects.filter(player=player, state=Tie.State.FRIEND, other__is_active=True)
    names = dict(ties.order_by("other__name_key").values_list("other", "other__username"))
    online = online_among(names)
    return {"names": [names[pk] for pk in sorted(names, key=lambda pk: pk not in online)]}
