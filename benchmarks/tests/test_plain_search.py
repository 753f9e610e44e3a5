from random import Random

from benchmarks.plain_search import plain_search
from tests.support.small_positions import crowded_rack
from tests.support.solving import checked_value


def test_full_racks_agree_with_the_plain_search():
    luck = Random(2)
    for _ in range(150):
        rack, indicator = crowded_rack(luck, luck.randint(12, 22))
        assert checked_value(rack, indicator) == plain_search(rack, indicator), (rack, indicator)
