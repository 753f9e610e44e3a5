"""A stored review's findings. Those of an earlier release are held to today's checks, once."""

from contextlib import suppress

from config.lib.refusal import Refusal
from game.engine.record import read_record
from game.storage.records import finished_hands
from game.study.models import Review
from game.study.turns import turns_of
from game.study.upholding import Finding, upheld


def findings_of(review: Review) -> list[Finding]:
    if review.findings and not review.is_upheld:
        record = read_record(finished_hands(review.match)[review.hand - 1])
        # A hand that today's rules refuse keeps the findings of its day.
        with suppress(Refusal):
            standing = []
            for turn in turns_of(record, review.seat):
                numbers = range(turn[0].number, turn[-1].number + 1)
                standing += upheld([f for f in review.findings if f["move"] in numbers], turn)
            review.findings = standing
        review.is_upheld = True
        review.save(update_fields=["findings", "is_upheld"])
    return list(review.findings)
