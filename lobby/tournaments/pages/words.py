"""A tournament's terms and numbers in the reader's language."""

from fractions import Fraction

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext, pgettext

from lobby.tournaments.reading import Facts


def terms_of(card: Facts) -> str:
    rounds, hands = card["rounds"], card["hands"]
    sides = (
        ngettext("%(hands)s hand, partners", "%(hands)s hands, partners", hands)
        if card["partners"]
        else ngettext("%(hands)s hand, solo", "%(hands)s hands, solo", hands)
    )
    terms = [
        card["duplicate"] and pgettext("a kind of tournament", "Duplicate"),
        ngettext("%(rounds)s round", "%(rounds)s rounds", rounds) % card,
        sides % card,
        card["weekly"] and gettext("Every week"),
    ]
    return " · ".join(filter(None, terms))


def each_round(row: Facts, scored: int) -> str:
    """A row's points in the rounds that are scored, with a dash for one that it missed."""
    return " · ".join(
        "\N{EN DASH}" if one is None else signed(one) for one in row["by_round"][:scored]
    )


def rounds_played(row: Facts) -> int:
    return sum(one is not None for one in row["by_round"])


def sides_at(table: Facts, partners: bool) -> list[Facts]:
    """Each side's seats with their names, and its score if the table has `scores`."""
    groups = [(0, 2), (1, 3)] if partners else [(0,), (1,), (2,), (3,)]
    return [
        {
            "seats": [(seat, table["seats"][seat]) for seat in seats],
            "score": table["scores"][seats[0]] if "scores" in table else None,
        }
        for seats in groups
    ]


def figure(value: Fraction | float) -> str:
    """To two decimals at most."""
    digits = f"{abs(float(value)):.2f}".rstrip("0").rstrip(".")
    return ("−" if value < 0 and digits != "0" else "") + number_format(digits)


def signed(value: Fraction | float) -> str:
    words = figure(value)
    return f"+{words}" if value > 0 and words != "0" else words
