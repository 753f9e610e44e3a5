"""What quick play needs to know of friends and blocks, and the invitation to a partner."""

from typing import Any

from django.dispatch import receiver

from config.lib.refusal import Refusal
from lobby.friends.changes import find_other
from lobby.friends.lists import relations_of
from lobby.friends.relations import are_friends, kept_apart_from
from lobby.invitations.changes import invite
from lobby.tables.choosing import Party
from lobby.tables.models import Table
from lobby.tables.signals import partner_wanted, party_forming


@receiver(party_forming)
def form_party(party: Party, partner: str | None, **_: Any) -> None:
    relations = relations_of(party.player.pk)
    party.friends = {other for other, relation in relations.items() if relation == "friend"}
    party.are_friends = are_friends
    if partner:
        party.partner = find_other(party.player, partner)
        if party.partner.pk not in party.friends:
            raise Refusal("not_a_friend", name=party.partner.username)
    party.kept_apart = {other for one in party.members for other in kept_apart_from(one.pk)}


@receiver(partner_wanted)
def invite_partner(table: Table, party: Party, seat: int, **_: Any) -> None:
    if party.partner and not table.seats.filter(player=party.partner).exists():
        invite(table, party.player, party.partner, seat)
