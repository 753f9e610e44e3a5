"""Asking for a review, and the task that works it out."""

import json
import subprocess
import sys
import time
from unittest import mock

import psutil
import pytest

from game.models import Review
from game.storage.records import finished_hands
from game.study import reviews, tasks
from game.study.reviewer import review_apart
from tests.support.played import CARELESS, CARELESS_SCRIPT, PlayedMatch
from tests.support.server import ROOT


@pytest.fixture
def played(people):
    return PlayedMatch(people[:4], CARELESS).finish_hand(CARELESS_SCRIPT, by="clock")


@pytest.fixture
def path(played):
    return f"/matches/{played.code}/hands/1/review/0/"


@pytest.fixture
def sent():
    """The ids of the reviews that were handed to the background."""
    ids = []
    keep = mock.Mock(side_effect=lambda _task, review_id: ids.append(review_id))
    with mock.patch.object(reviews, "dispatch", keep), mock.patch.object(tasks, "dispatch", keep):
        yield ids


def test_a_review_is_asked_for_once_followed_and_read(visitor, path, sent):
    assert "Start the review" in visitor.get(path).text
    assert visitor.get(f"{path}progress/").status_code == 404
    assert "<progress" in visitor.post(path, follow=True).text
    visitor.post(path)
    assert visitor.get(f"{path}progress/").json() == {"status": "pending", "percent": 0}
    (review_id,) = sent
    assert Review.objects.get().asked_at
    tasks.work_out_review(review_id)
    tasks.work_out_review(review_id)
    assert Review.objects.get().attempts == 1
    assert visitor.get(f"{path}progress/").json() == {"status": "done", "percent": 100}
    page = visitor.post(path, follow=True).text
    assert sent == [review_id]
    for text in ("Foul: threw an okey", "Could have opened", "Time ran out", "?move=0&amp;seat=0"):
        assert text in page


def test_progress_is_stored_turn_by_turn(played):
    review = played.match.reviews.create(hand=1, seat=0)
    stored = []

    def watched(record, seat):
        for turn in review_apart(record, seat):
            yield turn
            stored.append(Review.objects.get().percent)

    with mock.patch.object(tasks, "review_apart", watched):
        tasks.work_out_review(review.pk)
    assert stored == sorted(set(stored))
    assert 0 < stored[0] < stored[-1] == 100


def test_the_sweep_restarts_lost_work_and_leaves_live_work_alone(played, sent):
    create = played.match.reviews.create
    never_sent = create(hand=1, seat=0)
    worker_died = create(hand=1, seat=1, attempts=1, claimed_until=time.time() - 1)
    in_hand = create(hand=1, seat=2, attempts=1, claimed_until=time.time() + 100)
    tasks.sweep_reviews()
    assert sent == [never_sent.pk, worker_died.pk]
    tasks.work_out_review(worker_died.pk)
    tasks.work_out_review(in_hand.pk)
    assert list(Review.objects.filter(status="done")) == [worker_died]


def test_what_keeps_failing_is_given_up_and_can_be_asked_for_again(visitor, played, path, sent):
    review = played.match.reviews.create(hand=1, seat=0)
    with mock.patch.object(tasks, "finished_hands", return_value=[{}]):
        for _ in range(tasks.ATTEMPTS):
            with pytest.raises(subprocess.CalledProcessError):
                tasks.work_out_review(review.pk)
            Review.objects.update(claimed_until=0)
    tasks.sweep_reviews()
    assert "could not be worked out" in visitor.get(path).text
    assert sent == []
    visitor.post(path)
    assert Review.objects.get(pk=sent[0]).status == "pending"


@pytest.mark.parametrize(
    ("owner", "limit", "value", "message"),
    [
        (reviews, "MOST_PENDING", 2, "Many reviews are waiting"),
        (reviews.ReviewThrottle, "rate", "2/hour", "You have asked for many reviews"),
    ],
)
def test_requests_are_bounded(visitor, played, sent, owner, limit, value, message):
    paths = [f"/matches/{played.code}/hands/1/review/{seat}/" for seat in (0, 1, 0, 2)]
    with mock.patch.object(owner, limit, value):
        answers = [visitor.post(path) for path in paths]
    assert [answer.status_code for answer in answers] == [302, 302, 302, 429]
    assert message in answers[-1].text
    assert len(sent) == Review.objects.count() == 2


def test_the_hand_in_play_cannot_be_reviewed(visitor, played, sent):
    assert visitor.post(f"/matches/{played.code}/hands/2/review/0/").status_code == 404
    assert not sent


def test_the_reviewer_yields_the_processor_and_does_not_linger(played):
    me = psutil.Process()
    others = set(me.children())
    turns = review_apart(finished_hands(played.match)[0], 0)
    next(turns)
    (reviewer,) = set(me.children()) - others
    assert reviewer.nice() > me.nice()
    list(turns)
    assert not reviewer.is_running()


def test_a_reviewer_that_is_still_thinking_dies_with_its_parent(played):
    """A dead parent's end of the pipe closes, as here."""
    stuck = (
        "import threading; from game.study import reviewer; "
        "reviewer.judge = lambda turn: threading.Event().wait(); reviewer._main()"
    )
    record = json.dumps(finished_hands(played.match)[0])
    command = [sys.executable, "-c", stuck, "0"]
    done = subprocess.run(
        command, cwd=ROOT, input=record.encode(), capture_output=True, timeout=120
    )
    assert (done.returncode, done.stdout, done.stderr) == (1, b"", b"")


def test_a_wrong_finding_of_an_earlier_release_is_shown_no_more(visitor, people):
    played = PlayedMatch(people[:4], CARELESS, hands=1)
    played.play("discard *;" + ";".join(f"draw; discard {tile}" for tile in CARELESS.stock))
    poor = {"kind": "poor_discard", "move": 40, "better": [{"do": "discard", "tile": "B1"}]}
    foul = {"kind": "okey", "move": 0, "better": [], "tile": "K2"}
    findings = [foul, poor | {"tile": CARELESS.stock[-1], "loss": 17}]
    for page in ("", "review/0/"):
        Review.objects.all().delete()
        played.match.reviews.create(hand=1, seat=0, status="done", findings=findings)
        text = visitor.get(f"/matches/{played.code}/hands/1/{page}").text
        assert ("threw an okey" in text, "A poor discard" in text) == (True, False)
        assert Review.objects.get().findings == [foul]
