"""Times, each as its exact distance from the one before."""

import re

_MARK = "¤"
_TIME = re.compile(r":([0-9]{10}\.[0-9]{1,7})(?=[,}])")
_TICKS = 2**22  # in a second. No float from the year 2004 on is finer.
_WRAP = 2**56  # A step back is stored as one all the way round.
_MORE = 0x80


def cut(text: str) -> tuple[str, bytes]:
    raw, last = bytearray(), 0

    def take(found: re.Match[str]) -> str:
        nonlocal last
        ticks = int(float(found[1]) * _TICKS)
        if str(ticks / _TICKS) != found[1]:
            return found[0]
        rest, low = divmod((ticks - last) % _WRAP, 2**16)
        raw.extend(low.to_bytes(2, "little"))
        while rest >= _MORE:
            raw.append(rest % _MORE + _MORE)
            rest //= _MORE
        raw.append(rest)
        last = ticks
        return f":{_MARK}"

    return _TIME.sub(take, text), bytes(raw)


def put_back(text: str, raw: bytes) -> str:
    found, ticks, stream = [], 0, iter(raw)
    for low, middle, byte in zip(stream, stream, stream, strict=True):
        ticks += low | middle << 8
        shift = 16
        while byte >= _MORE:
            ticks += (byte - _MORE) << shift
            byte, shift = next(stream), shift + 7
        ticks = (ticks + (byte << shift)) % _WRAP
        found.append(ticks / _TICKS)
    return text.replace("%", "%%").replace(_MARK, "%s") % tuple(found)


def blank(text: str) -> str:
    return text.replace(_MARK, "0")
