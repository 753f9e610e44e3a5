"""Figures and gains under rulings, in whatever order those and the counting come."""

import random
import zlib
from contextlib import suppress

import pytest
from django.db import transaction
from django.db.models import Sum

from config.lib.refusal import Refusal
from game import services
from game.models import CountedMatch, Match
from game.statistics import tasks
from ratings.ledger import tasks as ledger
from ratings.ledger.rulings import rule, standing_of
from ratings.models import Figures, Pairing, SiteTotal
from ratings.statistics.figures import figures_of
from ratings.statistics.gains import Ranking
from ratings.statistics.tasks import keep_periods
from tests.support.quick_hands import from_hand, play_hands, with_a_partner_who_opened

KINDS = ("withdrawal", "annulment", "restoration")


def everything(people):
    return [figures_of(player, viewer.pk) for player in people for viewer in people[:2]]


def catch_up():
    for match in Match.objects.all():
        tasks.count_match(match.pk)
    tasks.recount_matches()
    ledger.sweep()
    keep_periods()


def test_what_each_ruling_takes_and_gives_back(people):
    empty = everything(people)
    code = play_hands(people[:4], [from_hand(0), from_hand(0), from_hand(1)], partners=True).code
    catch_up()
    whole, winner = everything(people), figures_of(people[0], people[1].pk)
    assert (winner["partners"]["won"], winner["with_you"]["ahead"]) == (1, 1)

    rule(code, "withdrawal")
    catch_up()
    assert figures_of(people[0], people[1].pk) == winner | {
        "partners": winner["partners"] | {"won": 0},
        "with_you": winner["with_you"] | {"ahead": 0},
        "best_partner": None,
        "best_hands": [],
    }
    assert len(figures_of(people[1], None)["best_hands"]) == 1

    for kind, expected in (("annulment", empty), ("restoration", whole)):
        rule(code, kind)
        catch_up()
        assert everything(people) == expected


def test_a_ruling_takes_back_hands_that_an_earlier_release_stored_uncompressed(people):
    empty = everything(people)
    code = play_hands(people[:4], [from_hand(0), from_hand(0), from_hand(1)]).code
    catch_up()
    assert everything(people) != empty
    CountedMatch.objects.update(hands=zlib.decompress(CountedMatch.objects.get().hands))
    rule(code, "annulment")
    catch_up()
    assert everything(people) == empty


@pytest.fixture
def matches(people):
    """With more good hands than a profile keeps, a flight and a substitute."""
    chance = random.Random(101)

    def play(number):
        *seats, spare = chance.sample(people, 5)

        def flee(played, hand):
            if number % 3 == 0 and hand == 1:
                services.leave_match(played.match, seats[3])
                services.join_match(played.match, spare, 3)

        lucky = seats.index(people[0]) if people[0] in seats else 0
        hands = [from_hand(lucky, chance.choice(["G8", "*"])) for _ in range(2)]
        last = chance.choice([with_a_partner_who_opened(), from_hand(3)])
        return play_hands(seats, [*hands, last], flee, partners=number % 2 == 0).match

    return [play(number) for number in range(7)]


def test_any_order_comes_to_a_recount_from_scratch(people, matches):
    for seed in range(3):
        chance = random.Random(seed)
        with transaction.atomic():
            for _ in range(40):
                match = chance.choice(matches)
                step = chance.choice([*KINDS, "count", "count", "recount", "settle", "fill"])
                others = {
                    "count": lambda match=match: tasks.count_match(match.pk),
                    "recount": tasks.recount_matches,
                    "settle": ledger.sweep,
                    "fill": keep_periods,
                }
                with suppress(Refusal):
                    rule(match.code, step) if step in KINDS else others[step]()
            catch_up()
            kept = everything(people)
            gains = {row.player: row.gained for row in Ranking("month").top_ten()}

            for model in (Figures, Pairing, SiteTotal, CountedMatch):
                model.objects.all().delete()
            Match.objects.update(is_counted=None)
            catch_up()
            assert kept == everything(people), seed
            for player in people:
                rows = player.changes.all()
                stands = any(standing_of(row.match) != "annulment" for row in rows)
                net = rows.aggregate(net=Sum("points"))["net"]
                assert gains.get(player) == (net if stands else None), seed
                player.refresh_from_db()
                figures = figures_of(player, None)
                assert figures["solo"]["won"] + figures["partners"]["won"] == player.matches_won
            transaction.set_rollback(True)
