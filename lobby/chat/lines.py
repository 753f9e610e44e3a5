"""Saying something at a table, and reading what was said."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.functional import lazy

from config.lib import rates
from config.lib.allowance import Rate
from config.lib.plain_text import plain
from config.lib.realtime import bus
from config.lib.refusal import Refusal
from config.lib.times import labelled
from game.match.occasions import CONTESTS
from game.storage import log
from game.storage.models import Match, Participant
from lobby.chat import limits
from lobby.chat.models import ChatLine, Silence
from lobby.chat.phrases import PHRASES
from lobby.tables.models import Seat, Table
from ratings.accounts.suspension import hold_active
from ratings.staff.telling import Explained, latest_reason

Line = dict[str, Any]


def topic(table_id: int) -> str:
    return f"lobby.chat.{table_id}"


def read_words(message: dict[str, Any]) -> dict[str, str]:
    """The `text` or the `phrase` of a `say`."""
    if "phrase" in message:
        if not (isinstance(message["phrase"], str) and message["phrase"] in PHRASES):
            raise Refusal("no_such_phrase")
        return {"phrase": message["phrase"]}
    if not isinstance(message.get("text"), str):
        raise Refusal("malformed", field="text")
    text = plain(message["text"])
    if not text:
        raise Refusal("chat_empty")
    if len(text) > limits.CHAT_LENGTH:
        raise Refusal("chat_too_long", limit=limits.CHAT_LENGTH)
    return {"text": text}


def say(table_id: int, author_id: int, words: dict[str, str]) -> None:
    now = timezone.now()
    silence = Silence.objects.filter(player=author_id, until__gt=now).first()
    if silence:
        until = lazy(labelled, str)(silence.until)  # in its reader's zone
        raise Explained("silenced", until=until, reason=latest_reason(author_id, "silence"))
    rate = Rate(limits.CHAT_LINES, limits.CHAT_SECONDS, "chat_too_fast")
    rates.spend_after(ChatLine.objects.filter(author=author_id), "said_at", rate)
    with transaction.atomic():
        log.lock(table_id)  # Or it could close, and leave the line without a table.
        author = hold_active(author_id)
        players = _players(table_id)
        if author.is_guest and "text" in words and not _is_private(table_id):
            raise Refusal("phrases_only")
        seat = players.get(author_id)
        to_table = seat is None and _is_heard_at_table(table_id, author_id)
        said = ChatLine.objects.create(
            table_id=table_id, author_id=author_id, seat=seat, to_table=to_table, **words
        )
        [(_, line)] = _lines(ChatLine.objects.filter(pk=said.pk))
        hidden_from = list(players) if seat is None and not to_table else []
        bus.announce(
            topic(table_id), {"author": author_id, "line": line, "hidden_from": hidden_from}
        )


def history(table_id: int, reader_id: int | None) -> list[tuple[int, Line]]:
    """The latest lines with their authors' ids, oldest first."""
    try:
        heard = heard_by(table_id, reader_id)
    except Refusal:  # The table has closed, and its sockets are about to be told.
        return []
    return _lines(heard.order_by("-pk")[: limits.CHAT_HISTORY])[::-1]


def heard_by(table_id: int, reader_id: int | None) -> QuerySet[ChatLine]:
    """A player gets nothing that onlookers have said among themselves."""
    lines = ChatLine.objects.filter(table=table_id)
    if reader_id in _players(table_id):
        return lines.filter(Q(seat__isnull=False) | Q(to_table=True))
    return lines


def tables_with_chat(among: list[int]) -> dict[int, bool]:
    tables = ChatLine.objects.filter(table__in=among).values_list("table", flat=True)
    return dict.fromkeys(tables.distinct(), True)


def _is_private(table_id: int) -> bool:
    return Match.objects.filter(pk=table_id, private=True).exists()


def _is_heard_at_table(table_id: int, player_id: int) -> bool:
    """Before the start, anyone may speak to the table whom its owner has not shut out."""
    waiting = Table.objects.filter(pk=table_id, match__status=Match.Status.WAITING)
    return waiting.exclude(removed=player_id).exists()


def _players(table_id: int) -> dict[int, int]:
    """Each player's seat. From the database, since a socket may be behind on who sits where."""
    found = (
        Table.objects.filter(pk=table_id)
        .values_list("lineup", "match__warm_up_of", "match__occasion")
        .first()
    )
    if found is None:
        raise Refusal("no_such_table")
    lineup, warm_up_of, occasion = found
    if warm_up_of:
        return {warm_up_of: 0}
    if occasion in CONTESTS:  # Its players need no `Seat`.
        playing = Participant.objects.filter(match=table_id, left=False)
        return dict(playing.values_list("player", "seat"))
    seated = Seat.objects.filter(table=table_id, player__isnull=False)
    finished = {who: number for number, who in enumerate(lineup) if isinstance(who, int)}
    return {**finished, **dict(seated.values_list("player", "number"))}


def _lines(lines: QuerySet[ChatLine]) -> list[tuple[int, Line]]:
    who = ("author__username", "author__is_bot", "author__is_guest", "author__is_staff")
    rows = lines.values_list("author", "pk", *who, "seat", "to_table", "text", "phrase")
    fields = ("id", "name", "bot", "guest", "staff", "seat", "to_table", "text", "phrase")
    return [(author, dict(zip(fields, values, strict=True))) for author, *values in rows]
