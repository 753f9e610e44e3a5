"""A case as its page shows it: each match with everyone's play, and the signs in words."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.utils.translation import gettext

from ratings.accounts.models import Player
from ratings.fair_play.models import Case, Conduct
from ratings.ledger.models import Ruling


class Shown(NamedTuple):
    own: Conduct
    everyone: list[Conduct]
    ruling: Ruling | None


def matches_of(case: Case) -> list[Shown]:
    """The newest first."""
    own = list(case.evidence.order_by("-ended_at"))
    codes, tables = [row.match for row in own], defaultdict(list)
    for row in Conduct.objects.filter(match__in=codes).select_related("player").order_by("pk"):
        tables[row.match].append(row)
    rulings = Ruling.objects.filter(match__in=codes).select_related("action").order_by("pk")
    latest = {ruling.match: ruling for ruling in rulings}
    return [Shown(row, tables[row.match], latest.get(row.match)) for row in own]


def accounts_in(case: Case, matches: list[Shown]) -> set[int]:
    """Its player, everyone at their tables, and those whom its signs name."""
    seated = {row.player_id for shown in matches for row in shown.everyone}
    return {case.player_id, *seated, *(pk for sign in case.signs for pk in sign["accounts"])}


def sign_in_words(sign: dict[str, Any]) -> str:
    accounts = Player.objects.filter(pk__in=sign["accounts"]).order_by("pk")
    text = {
        "circle": gettext(
            "%(gained)d of the %(in_all)d points that they gained in 30 days came from "
            "%(matches)d matches with accounts that play hardly anyone else: %(names)s."
        ),
        "feeding": gettext(
            "In %(matches)d matches they took and used %(taken)d of the %(discards)d tiles that "
            "one neighbour threw: %(names)s. Honest neighbours give up to one in five."
        ),
    }[sign["kind"]]
    return text % (sign | {"names": ", ".join(account.display_name for account in accounts)})
