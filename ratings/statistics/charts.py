"""A profile's figures as bars, each with its words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

FINISH_WORDS = {
    "plain": _("Ordinary finish"),
    "okey": _("Finish with the okey"),
    "pairs": _("Finish with pairs"),
    "pairs_okey": _("Finish with pairs and the okey"),
    "from_hand": _("Finish from hand"),
    "from_hand_okey": _("Finish from hand with the okey"),
}
_FOUL_WORDS = {
    "playable": _("Threw a playable tile"),
    "okey": _("Threw the okey"),
    "collect": _("Collected tiles back"),
}
# The highest opening with melds in each column but the last.
_COLUMN_TOPS = (110, 120, 130, 140, 150)


class Bar(NamedTuple):
    label: str
    text: str
    percent: int  # its length


def charts_of(figures: Mapping[str, Any]) -> dict[str, Any]:
    """Empty until a hand has been counted."""
    if not (hands := figures["hands"]):
        return {}
    melds, pairs = figures["melds"], figures["pairs"]
    means = {
        gettext("This player"): round(figures["mean_penalty"]),
        gettext("Everyone on the site"): round(figures["site_mean_penalty"]),
    }
    finishes = {gettext(FINISH_WORDS[kind]): n for kind, n in figures["finishes"].items() if n}
    fouls = {gettext(words): figures["fouls_by_kind"][kind] for kind, words in _FOUL_WORDS.items()}
    return {
        "hands": [
            _share(gettext("Hands opened"), figures["opened"], hands),
            _share(gettext("Hands finished"), figures["finished"], hands),
        ],
        "means": _compared(means),
        "melds_share": _percent(melds["opened"], melds["opened"] + pairs["opened"]),
        "sizes": _compared(_columns(melds["sizes"])),
        "finishes": _compared(finishes, whole=figures["finished"]),
        "fouls": _compared(fouls, whole=hands),
        "best_hands": [hand | {"title": _title(hand)} for hand in figures["best_hands"]],
    }


def _percent(part: int, whole: int) -> int:
    return round(100 * part / whole) if part > 0 else 0


def _share(label: str, part: int, whole: int) -> Bar:
    percent = _percent(part, whole)
    text = gettext("%(count)d (%(percent)d%%)") % {"count": part, "percent": percent}
    return Bar(label, text, percent)


def _compared(values: Mapping[str, int], whole: int = 0) -> list[Bar]:
    """A full bar is `whole`, unless a value is greater."""
    longest = max([whole, *values.values()])
    return [Bar(label, str(value), _percent(value, longest)) for label, value in values.items()]


def _columns(sizes: Mapping[int, int]) -> dict[str, int]:
    labels = [f"≤{_COLUMN_TOPS[0]}", *(f"{top + 1}+" for top in _COLUMN_TOPS)]
    columns = dict.fromkeys(labels, 0)
    for size, count in sizes.items():
        columns[labels[sum(size > top for top in _COLUMN_TOPS)]] += count
    return columns


def _title(hand: Mapping[str, Any]) -> str:
    if hand["finish"]:
        return gettext(FINISH_WORDS[hand["finish"]])
    if hand["size"] is None:
        return gettext("An opened hand")
    if hand["opening"] == "pairs":
        return gettext("Opened with %(size)d pairs") % hand
    return gettext("Opened with melds worth %(size)d") % hand
