"""Names that were merged or reshaped still behave as they did. Imports are by the old paths."""

from unittest import mock

import pytest
from game.match.replay import apply
from game.refusals import explain
from lobby.refusals import LobbyRefusal

from game import effects, services, store
from game.engine import board, scoring
from game.engine.deal import deal_from
from game.engine.hand import start_hand
from game.engine.refusal import Refusal
from game.engine.rules import edition_now
from game.match.state import Entry
from lobby import seating
from ratings import ledger
from ratings.models import Player, RatingChange

TABLE = {"hands": 3, "partners": False, "private": False}


@pytest.fixture
def match(db):
    return services.create_match(raising=True, turn_seconds=30, **TABLE)


def test_an_entry_is_made_of_its_kind_and_its_data(match):
    entry = Entry("nonce", {"player": 7, "value": "ab"})
    entry.data["value"] = "cd"
    store.append(store.Append(match.pk, 1, [entry]))
    state = store.empty_state(match)
    for kind, data in store.read_after(match.pk, 0):
        apply(state, Entry(kind=kind, data=data))
    assert isinstance(entry, Entry)
    assert state.next_deal.nonces == store.load_or_give_up(match.pk).next_deal.nonces == {7: "cd"}
    assert (state.options.rules.raising, state.options.turn_seconds) == (True, 30)


def test_any_row_can_be_stored_and_is_then_damaged(match):
    store.insert([store.Append(match.pk, 1, [Entry("wager", {"on": 1})])])
    with pytest.raises(store.Damaged) as refused:
        store.load(match)
    assert explain(refused.value)
    with pytest.raises(store.Damaged), store.reading(match):
        raise KeyError


def test_effects_are_found_by_kind(match):
    effects.EFFECTS["start"](match, {"at": 1, "rated": False, "seats": [{"level": "expert"}] * 4})
    assert match.status == "running"


def test_a_table_is_opened_with_flat_options(db):
    owner = Player.objects.create_user("ayşe")
    table = seating.open_table(owner, seating.Options(5, True, min_rating=900), 2)
    assert (table.match.hands, table.match.partners, table.min_rating) == (5, True, 900)
    with pytest.raises(LobbyRefusal) as refused:
        seating.open_table(owner, seating.Options(3))
    assert isinstance(refused.value, Refusal)
    assert (refused.value.code, refused.value.status_code) == ("seated_elsewhere", 409)


def test_the_ledger_takes_totals_and_knows_fled(db):
    ids = [Player.objects.create_user(name).pk for name in ("ayşe", "bora")]
    ledger.record_match(
        match="a", totals=[4, 3, 2, 1], players=[ids[0], None, None, ids[1]], **TABLE
    )
    RatingChange.objects.create(player_id=ids[0], match="b", fled=True, points=-10, **TABLE)
    rows = RatingChange.objects.order_by("pk").values_list("points", "fled")
    assert list(rows) == [(-3, False), (3, False), (-10, True)]


def test_a_penalty_unpacks_into_its_four_fields():
    hand = start_hand(deal_from("0" * 64, [""] * 4, 0), board.Rules())
    assert scoring.penalties(hand) == (("unopened", 202, 1, ()),) * 4


def test_pytests_patches_of_an_old_path_are_undone_one_by_one():
    with pytest.MonkeyPatch.context() as outer:
        outer.setattr(scoring, "FOUL", 1)
        with pytest.MonkeyPatch.context() as inner:
            inner.setattr(scoring, "FOUL", 2)
            assert edition_now().foul == 2
        assert edition_now().foul == 1
    assert edition_now().foul == scoring.FOUL == 101


def test_patching_an_old_path_reaches_the_new_home_and_is_undone():
    deal = deal_from("0" * 64, [""] * 4, 0)
    with mock.patch("game.engine.board.OPENING_VALUE", 51), mock.patch.object(scoring, "FOUL", 1):
        patched = start_hand(deal, board.Rules()).board
    assert (board.needed_to_open(patched, 0, "melds"), patched.edition.foul) == (51, 1)
    assert board.needed_to_open(start_hand(deal, board.Rules()).board, 0, "melds") == 101
