import pytest
from django.db import IntegrityError

from config.lib.refusal import Refusal
from config.lib.retry import ATTEMPTS, attempts


def commit(lost_races):
    for number, attempt in enumerate(attempts()):
        with attempt:
            if number < lost_races:
                raise IntegrityError
            return number
    return None


def test_lost_races_are_tried_again_but_not_for_ever():
    assert commit(ATTEMPTS - 1) == ATTEMPTS - 1
    with pytest.raises(Refusal, match="not_stored"):
        commit(ATTEMPTS)
