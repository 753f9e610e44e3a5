"""A request that began before its account was closed. tests/cluster has the two at once."""

import pytest

from config.lib.refusal import Refusal
from lobby.chat import lines
from lobby.models import ChatLine, Seat, Table
from lobby.tables import matchmaking, seating
from ratings.accounts.lifecycle import delete_account
from ratings.accounts.suspension import set_suspended
from ratings.models import Player


@pytest.mark.parametrize("close", [delete_account, lambda player: set_suspended(player, True)])
def test_it_gets_no_seat_and_says_nothing(four, close):
    four[0].open()
    table, stale = Table.objects.get(), four[1].player
    close(Player.objects.get(pk=stale.pk))
    for way in (
        lambda: seating.sit(table, stale),
        lambda: matchmaking.quick_play(stale),
        lambda: matchmaking.open_practice(stale, "beginner"),
        lambda: lines.say(table.pk, stale.pk, {"text": "selam"}),
    ):
        with pytest.raises(Refusal, match="account_closed"):
            way()
    assert (Seat.objects.count(), Table.objects.count(), ChatLine.objects.count()) == (1, 1, 0)
