"""Checking a finished hand's deal against its proof."""

import re
from typing import TypeGuard

from game.engine.board import SEATS
from game.engine.deal import commitment_to, deal_from
from game.engine.record import RecordError, field, read_deal
from game.engine.tiles import in_order

_DIGEST = re.compile(r"[0-9a-f]{64}")
_NONCE = re.compile(r"[0-9a-f]{0,64}")


def is_nonce(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and _NONCE.fullmatch(value) is not None


def _digest(proof: object, name: str) -> str:
    value = field(proof, name)
    if not isinstance(value, str) or not _DIGEST.fullmatch(value):
        raise RecordError(f'"{name}" must be 64 lower-case hex digits')
    return value


def unfairness(record: object) -> str | None:
    """What in the record's deal does not match its proof. None if the deal was fair."""
    dealt = read_deal(record)
    proof = field(record, "proof")
    commitment, secret = _digest(proof, "commitment"), _digest(proof, "secret")
    nonces = field(proof, "nonces")
    if not (isinstance(nonces, list) and len(nonces) == len(SEATS) and all(map(is_nonce, nonces))):
        raise RecordError('"nonces" must be four strings of up to 64 lower-case hex digits')
    if commitment_to(secret) != commitment:
        return "the commitment is not the SHA-256 of the secret"
    proven = deal_from(secret, nonces, dealt.starter)
    if dealt.indicator != proven.indicator:
        return f"the indicator is {dealt.indicator}, but the proof gives {proven.indicator}"
    for seat in SEATS:
        if in_order(dealt.racks[seat]) != in_order(proven.racks[seat]):
            return f"the rack of seat {seat} is not the one that the proof gives"
    if dealt.stock != proven.stock:
        return "the stock is not in the order that the proof gives"
    return None
