"""The browser's own check of a deal."""

from hashlib import sha256

import pytest
from playwright.sync_api import expect

from game.engine.deal import commitment_to, deal_from
from tests.support.matches import play_until
from tests.support.sockets import Client
from tests.support.table_positions import WHOLE

SECRET, OTHER_SECRET, NONCES = "ab" * 32, "cd" * 32, ["", "c0ffee", "101", ""]
PROOF = {"commitment": commitment_to(SECRET), "secret": SECRET, "nonces": NONCES}


def witness(seat=1, starter=3):
    dealt = deal_from(SECRET, NONCES, starter)
    return {
        "commitment": PROOF["commitment"],
        "starter": starter,
        "started": starter,
        "nonce": NONCES[1],
        "isStored": True,
        "seat": seat,
        "rack": sorted(dealt.racks[seat]),
        "indicator": dealt.indicator,
    }


@pytest.fixture
def check(module):
    return lambda *both: module("fairness/check.js", "(m, both) => m.checkDeal(...both)", both)


@pytest.mark.parametrize("seat", range(4))
def test_the_engines_deal_passes_from_every_seat(check, seat):
    assert check(PROOF, witness(seat)) == {"failed": [], "unchecked": []}


@pytest.mark.parametrize(
    ("proof", "seen", "caught"),
    [
        ({"secret": OTHER_SECRET}, {}, "secret"),
        ({"secret": OTHER_SECRET, "commitment": commitment_to(OTHER_SECRET)}, {}, "commitment"),
        ({"nonces": ["", "", "101", ""]}, {}, "nonce"),
        ({"nonces": ["1", "c0ffee", "101", ""]}, {}, "rack"),
        ({}, {"starter": 0}, "starter"),
        ({}, {"indicator": "F"}, "indicator"),
        ({}, {"rack": witness(2)["rack"]}, "rack"),
    ],
)
def test_tampering_is_caught(check, proof, seen, caught):
    assert caught in check(PROOF | proof, witness() | seen)["failed"]


def test_what_was_not_seen_is_not_called_checked(check):
    unchecked = ["commitment", "starter", "nonce", "indicator", "rack"]
    assert check(PROOF, {}) == {"failed": [], "unchecked": unchecked}
    too_late = witness() | {"nonce": "1a7e", "isStored": False}
    assert check(PROOF, too_late) == {"failed": [], "unchecked": ["nonce"]}


def test_hashing_needs_no_secure_context(module):
    texts = ["ı" * 3 + "a" * length for length in range(350)]
    without_subtle = """async (m, texts) => {
        Object.defineProperty(crypto, "subtle", { value: undefined, configurable: true });
        const digests = await Promise.all(texts.map(m.sha256));
        delete crypto.subtle;
        return digests;
    }"""
    digests = module("fairness/sha256.js", without_subtle, texts)
    assert digests == [sha256(text.encode()).hexdigest() for text in texts]


def test_a_server_that_chose_the_deal_is_found_out(sit):
    table = sit(WHOLE, bots=True)
    table.press("lay")
    table.settle().discard(next(filter(None, table.slots)))
    verdict = table.page.locator('[data-verdict="unfair"]')
    expect(verdict).to_contain_text("sana dağıtılan taşlar")
    expect(verdict.get_by_role("link")).to_have_attribute("href", "/fairness/")


def test_a_browser_that_came_after_the_deal_says_so_and_checks_the_next_in_full(stage, watch):
    seats, code = stage(bots=True)
    table = watch(seats[0], code)
    verdict = table.page.locator(".verdict")
    with Client(seats[0], code) as player:
        play_until([player], lambda view: len(view["sheet"]) == 1)
        expect(verdict).to_have_attribute("data-verdict", "unsure")
        expect(verdict).to_contain_text("karıştırmadaki payın")
        play_until([player], lambda view: len(view["sheet"]) == 2)
        expect(verdict).to_have_attribute("data-verdict", "fair")
