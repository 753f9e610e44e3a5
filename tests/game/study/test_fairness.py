"""The shuffle is even, is the one that is published, and `mini101 verify` catches any other."""

import hashlib
import json
import random
import subprocess
import sys
from collections import Counter

import pytest

from game.engine.deal import commitment_to, deal_from
from game.engine.record import deal_json
from game.engine.tiles import ALL_TILES, FACES
from tests.support.server import ROOT

DEALS = 4000
NO_NONCES = ["", "", "", ""]


def laid_out(deal):
    """The 105 tiles after the indicator, in the order dealt, when seat 0 starts."""
    return [tile for group in (*deal.racks, deal.stock) for tile in group]


def unevenness(counts, expected):
    """Pearson's chi-squared, in standard deviations from its mean."""
    chi_squared = sum((counts[cell] - mean) ** 2 / mean for cell, mean in expected.items())
    return (chi_squared - len(expected)) / (2 * len(expected)) ** 0.5


def measures(shuffles):
    """For (indicator, other tiles) pairs: which is turned up, what lies where, and beside what."""
    # A face is the indicator once in 52 deals, which leaves it 1 copy in place of 2.
    shares = dict.fromkeys(FACES, (2 - 1 / 52) / 105) | {"F": 2 / 105}
    places = {(at, t): len(shuffles) * share for at in range(105) for t, share in shares.items()}
    # Of two neighbours, neither a fake, 1 in 103 are twins, and other faces follow 2 in 103.
    neighbours = Counter(
        pair for _, tiles in shuffles for pair in zip(tiles[::2], tiles[1::2], strict=False)
    )
    plain = sum(neighbours[a, b] for a in FACES for b in FACES)
    pairs = {(a, b): plain / 52 * (1 if a == b else 2) / 103 for a in FACES for b in FACES}
    return {
        "indicator": unevenness(
            Counter(indicator for indicator, _ in shuffles),
            dict.fromkeys(FACES, len(shuffles) / 52),
        ),
        "places": unevenness(Counter(c for _, tiles in shuffles for c in enumerate(tiles)), places),
        "neighbours": unevenness(neighbours, pairs),
    }


@pytest.mark.parametrize("varied", ["secret", "nonce"])
def test_the_shuffle_is_even(varied):
    """Also when the host keeps one secret, and only one player's nonce changes."""
    seeded = random.Random(101)
    numbers = [seeded.randbytes(32).hex() for _ in range(DEALS)]
    deals = [
        deal_from(n, NO_NONCES, 0)
        if varied == "secret"
        else deal_from("0" * 64, ["", n, "", ""], 0)
        for n in numbers
    ]
    found = measures([(deal.indicator, laid_out(deal)) for deal in deals])
    assert all(abs(deviations) < 4 for deviations in found.values()), found


def swap_with_any(tiles, seeded):
    """The classic mistake: each tile changes places with any tile, not with a later one."""
    for at in range(len(tiles)):
        other = seeded.randrange(len(tiles))
        tiles[at], tiles[other] = tiles[other], tiles[at]


def keep_some_neighbours(tiles, seeded):
    """Leaves two tiles together as they came, once in each deal."""
    seeded.shuffle(tiles)
    at = seeded.randrange(0, 100, 2) + 1
    wanted = tiles.index(FACES[(ALL_TILES.index(tiles[at]) + 1) % 52])
    tiles[at + 1], tiles[wanted] = tiles[wanted], tiles[at + 1]


@pytest.mark.parametrize(
    ("shuffle", "measure"), [(swap_with_any, "places"), (keep_some_neighbours, "neighbours")]
)
def test_that_test_catches_a_biased_shuffle(shuffle, measure):
    seeded, shuffles = random.Random(101), []
    for _ in range(DEALS):
        tiles = list(ALL_TILES)
        shuffle(tiles, seeded)
        indicator = next(tile for tile in tiles if tile != "F")
        tiles.remove(indicator)
        shuffles.append((indicator, tiles))
    assert measures(shuffles)[measure] > 4


def published_deal(secret, nonces, starter):
    """The four published steps, written out again with nothing from the engine."""
    names = [colour + str(number) for colour in "RBGK" for number in range(1, 14)] * 2 + ["F"] * 2
    texts = [f"{secret}:{nonces[0]}:{nonces[1]}:{nonces[2]}:{nonces[3]}:{n}" for n in range(106)]
    hashes = [int(hashlib.sha256(text.encode()).hexdigest(), 16) for text in texts]
    order = [name for _, name in sorted(zip(hashes, names, strict=True))]
    indicator = order.pop(min(at for at, name in enumerate(order) if name != "F"))
    dealt = [order[:22], order[22:43], order[43:64], order[64:85]]
    racks = [dealt[(seat - starter) % 4] for seat in range(4)]
    return {"indicator": indicator, "starter": starter, "racks": racks, "stock": order[85:]}


def test_the_deal_is_the_published_one():
    # Among 300 deals, several have a fake on top.
    seeded = random.Random(7)
    for number in range(300):
        secret = seeded.randbytes(32).hex()
        nonces = [seeded.randbytes(seeded.choice([0, 1, 32])).hex() for _ in range(4)]
        deal = deal_from(secret, nonces, number % 4)
        assert deal_json(deal) == published_deal(secret, nonces, number % 4)


def fair_record(**proof):
    secret, nonces = "5e" * 32, ["ab", "", "0123", ""]
    honest = {"commitment": commitment_to(secret), "secret": secret, "nonces": nonces}
    return published_deal(secret, nonces, 2) | {"proof": honest | proof}


def with_exchange(first, second):
    """A fair record in which the first tiles of two lists have changed places."""
    record = fair_record()
    one, other = first(record), second(record)
    one[0], other[0] = other[0], one[0]
    return record


def verify(*records):
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "verify"],
        input="".join(json.dumps(record) + "\n" for record in records),
        capture_output=True,
        text=True,
    )
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def test_verify_passes_a_fair_deal():
    assert verify(fair_record()) == (0, [{"fair": True}])


def test_verify_names_each_kind_of_mismatch():
    fair, other_secret = fair_record(), "6f" * 32
    turned_up = {"indicator": fair["stock"][0], "stock": [fair["indicator"], *fair["stock"][1:]]}
    cases = [
        ("commitment", fair_record(secret=other_secret)),
        ("indicator", fair | turned_up),
        ("indicator", fair_record(nonces=["ac", "", "0123", ""])),
        ("indicator", fair_record(secret=other_secret, commitment=commitment_to(other_secret))),
        ("rack of seat 1", with_exchange(lambda r: r["racks"][1], lambda r: r["racks"][3])),
        ("rack of seat 3", with_exchange(lambda r: r["racks"][3], lambda r: r["stock"])),
        ("stock", fair | {"stock": fair["stock"][::-1]}),
    ]
    status, answers = verify(*(record for _, record in cases))
    assert status == 1
    for (named, _), answer in zip(cases, answers, strict=True):
        assert answer["fair"] is False
        assert named in answer["why"]


def test_verify_names_what_is_wrong_with_a_proof_and_goes_on():
    unproven = {name: value for name, value in fair_record().items() if name != "proof"}
    status, answers = verify(
        unproven, fair_record(secret="5E" * 32), fair_record(nonces=["ab"]), fair_record()
    )
    assert status == 1
    for line, named in enumerate(("proof", "secret", "nonces"), start=1):
        assert answers[line - 1]["error"].startswith(f'line {line}: "{named}"')
    assert answers[3] == {"fair": True}
