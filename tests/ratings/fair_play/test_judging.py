"""The rules of withdrawal, on conduct that is written out instead of played."""

from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from ratings.fair_play import cases, tasks
from ratings.fair_play.judging import judge
from ratings.fair_play.throwing import mark
from ratings.ledger import tasks as ledger
from ratings.ledger.outbox import Result, record_results
from ratings.ledger.rulings import rule, standings_of
from ratings.models import Case, Conduct, Player, Ruling

POINTS = (3, 2, -2, -3)
HONEST = {"hands": 3, "opened": 3, "turns": 18, "own_turns": 18}
MARKS = {
    "!": {"opened": 0, "passed_up": [[1, 5]]},
    "?": {"own_turns": 8},
    "~": {"chose_table": False},
}
_codes = count()


@pytest.fixture
def match(db):
    """`match("a b! c! d")`, from first place down. ! threw, ? was away, ~ was sent there."""

    def match(people, days_ago=0, fed=2):
        code, words, rows = f"m{next(_codes)}", people.split(), []
        ids = [Player.objects.get_or_create(username=word[0] * 3)[0].pk for word in words]
        when = timezone.now() - timedelta(days=days_ago)
        for seat, word in enumerate(words):
            facts = HONEST | {"chose_table": True, "discards": 15, "taken": fed if seat == 3 else 2}
            for sign in word[1:]:
                facts |= MARKS[sign]
            facts |= {"player_id": ids[seat], "neighbour_id": ids[(seat + 1) % 4]}
            facts |= {"place": seat + 1, "points": POINTS[seat], "seat": seat, "side": seat}
            rows.append(Conduct(match=code, ended_at=when, **facts))
        results = [Result(row.player_id, 0, row.place, row.points) for row in rows]
        record_results(match=code, hands=3, partners=False, private=False, results=results)
        judge(rows)
        return code

    return match


def withdrawn():
    standings = standings_of(Ruling.objects.values_list("match", flat=True))
    return {code for code, kind in standings.items() if kind == "withdrawal"}


def queue():
    found = Case.objects.order_by("pk")
    return [(case.player.username[0], case.ground, case.evidence.count()) for case in found]


def ratings():
    ledger.sweep()
    return list(Player.objects.order_by("username").values_list("rating", flat=True))


@pytest.mark.parametrize(
    ("facts", "lapse"),
    [
        ({"opened": 1, "passed_up": [[1, 0]]}, ""),
        ({"opened": 1, "passed_up": [[1, 0], [2, 0]]}, "threw"),
        ({"opened": 0}, ""),
        ({"fouls": 6, "collects": 3}, ""),
        ({"fouls": 7}, "threw"),
        ({"fouls": 4, "collects": 4}, "threw"),
        ({"own_turns": 9}, ""),
        ({"own_turns": 8}, "absent"),
        ({"place": None}, "absent"),
    ],
)
def test_a_lapse_begins_just_past_each_bound(facts, lapse):
    conduct = Conduct(**HONEST | {"place": 4} | facts)
    mark([conduct])
    assert conduct.lapse == lapse


@pytest.mark.parametrize(("throwers", "finding"), [((1, 3), "threw"), ((1, 2), ""), ((0, 2), "")])
def test_a_partner_is_no_opponent(throwers, finding):
    rows = [
        Conduct(side=n % 2, place=1 + n % 2, points=(3, -3)[n % 2], fouls=n in throwers)
        for n in range(4)
    ]
    mark(rows)
    assert {row.finding for row in rows} == {finding}


def test_the_second_thrown_match_costs_everyone_the_gains_of_both_and_so_does_each_later_one(match):
    first = match("a b! c! d!")
    assert (ratings(), queue()) == ([1003, 1002, 998, 997], [])
    second = match("a e c! f!")
    assert withdrawn() == {first, second}
    assert ratings() == [1000, 1000, 996, 997, 1000, 997]
    third = match("a g! h! f!")
    assert withdrawn() == {first, second, third}
    assert queue() == [("a", "withdrawn", 3)]


@pytest.mark.parametrize(
    ("first", "days_ago", "second"),
    [
        ("a b c d!", 0, "a b c d!"),
        ("a b c! d!", 31, "a b c! d!"),
        ("a b c! d!", 0, "a b e! f!"),
        ("a b c! d!", 0, "e f c! d!"),
        ("a b c! d!", 0, "a b c d"),
        ("a b! c! d", 0, "e b! f! g"),
    ],
)
def test_nothing_follows_without_two_thrown_matches_of_one_gainer_and_one_thrower(
    match, first, days_ago, second
):
    match(first, days_ago)
    match(second)
    assert (withdrawn(), queue()) == (set(), [])


def test_matches_may_be_examined_in_any_order_and_twice(match):
    codes = [match("a b c! d!"), match("a b c! d!", days_ago=29)]
    judge(list(Conduct.objects.filter(match=codes[0])))
    assert withdrawn() == set(codes)
    assert ratings() == [1000, 1000, 996, 994]


def test_after_a_withdrawal_one_more_is_enough_however_late(match):
    match("a b c! d!", 100)
    match("a b c! d!", 99)
    tasks.prune()
    assert match("a b c! d!") in withdrawn()


def test_new_throwers_for_someone_who_was_caught_go_to_staff(match):
    caught = {match("a b c! d!") for _ in range(2)}
    match("a e f! g!")
    assert (withdrawn(), queue()) == (caught, [("a", "withdrawn", 2), ("a", "thrown", 3)])


@pytest.mark.parametrize("first", ["a~ b! c! d!", "a b! c! d!"])
def test_a_winner_whom_quick_play_seated_is_left_to_staff_though_a_thrower_gained_too(match, first):
    match(first)
    match("a~ b! c! d!")
    assert (withdrawn(), queue()) == (set(), [("a", "thrown", 2)])


def test_a_stranger_in_second_place_does_not_shield_a_farm(match):
    codes = {match("a b~ c! d!"), match("a e~ c! d!")}
    assert withdrawn() == codes


@pytest.mark.parametrize("people", ["a b c? d?", "a b c! d?"])
def test_repeated_wins_over_the_same_absent_players_go_to_staff(match, people):
    match(people)
    assert queue() == []
    match(people)
    assert (withdrawn(), queue()) == (set(), [("a", "absent", 2)])


def test_one_friend_with_a_bad_connection_is_no_case(match):
    for _ in range(3):
        match("a b c d?")
    assert queue() == []


def test_the_site_never_overrules_staff(match):
    restored = [match("a b c! d!") for _ in range(2)]
    for code in restored:
        rule(code, Ruling.Kind.RESTORATION)
    annulled = match("a b c! d!")
    assert not withdrawn()
    rule(annulled, Ruling.Kind.ANNULMENT)
    assert {match("a b c! d!")} == withdrawn()


def test_friends_who_win_in_turn_raise_no_sign(match):
    for night in range(12):
        match(" ".join("abcdabcd"[night % 4 :][:4]))
    assert (ratings(), queue()) == ([1000] * 4, [])


def test_one_sided_gains_from_accounts_that_play_nobody_else_are_a_sign_and_cost_nothing(match):
    for others in ["b c d", "c d b", "d b c"] * 2:
        match(f"a {others}")
    assert queue() == []
    match("a b c d")
    assert (ratings()[0], queue()) == (1021, [("a", "signs", 7)])
    (sign,) = Case.objects.get().signs
    assert (sign["kind"], len(sign["accounts"]), sign["gained"]) == ("circle", 3, 21)
    cases.close(Case.objects.get(), Player.objects.get(username="bbb"), "Friends")
    match("a c d b")
    assert len(queue()) == 1


def test_opponents_who_play_others_too_are_no_circle(match):
    match("b c d e")
    for others in ["b c d", "c d b", "d b c"] * 2 + ["b c d"]:
        match(f"a {others}")
    assert queue() == []


@pytest.mark.parametrize(("fed", "signs"), [(5, []), (6, ["feeding"])])
def test_a_neighbour_who_keeps_feeding_is_a_sign(match, fed, signs):
    for _ in range(3):
        match("a b c d", fed=fed)
    assert [sign["kind"] for case in Case.objects.all() for sign in case.signs] == signs


def test_conduct_is_kept_for_a_month_or_while_its_case_is(match, monkeypatch):
    monkeypatch.setattr(tasks, "_AT_A_TIME", 3)
    match("e f g h", 32)
    recent, in_case = match("e f g h", 30), {match("a b c! d!", 40) for _ in range(2)}

    def kept():
        tasks.prune()
        return sorted(Conduct.objects.values_list("match", flat=True))

    Case.objects.update(changed_at=timezone.now() - timedelta(days=366))
    assert kept() == sorted([recent, *in_case] * 4)
    Case.objects.update(status="closed")
    assert kept() == [recent] * 4
