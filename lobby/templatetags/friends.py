"""The friends' parts of other pages."""

from typing import Any

from django import template

from lobby.friends.pages import actions_context, page_data
from ratings.accounts.models import Player

register = template.Library()


@register.inclusion_tag("lobby/friends/on_profile.html")
def friend_actions(player: Player, other: Player) -> dict[str, Any]:
    return actions_context(player, other)


@register.simple_tag
def friends_of(player: Player) -> dict[str, Any]:
    return page_data(player)
