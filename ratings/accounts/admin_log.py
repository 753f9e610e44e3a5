"""Taking deleted players' names out of the admin's log.

Migrations call this too, so it is given its rows and imports no model.
"""

import json
import re
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import QuerySet

from ratings.accounts.names import name_key

_WORD = re.compile(r"\w(?:[\w.-]*\w)?[._-]*")


def entries_about(log: QuerySet[Any], model: str) -> QuerySet[Any]:
    app, name = model.split(".")
    return log.filter(content_type__app_label=app, content_type__model=name)


def erase_names(
    log: QuerySet[Any],
    players: QuerySet[Any],
    deleted: dict[int, str],
    earlier: Iterable[tuple[int, str]] = (),
) -> Callable[[str, datetime], str]:
    """`deleted` has each one's last name by their id. The log adds to their `earlier` names.

    Returns what takes the names out of any other text, given when it was written.
    """
    about_players = entries_about(log, "ratings.player")
    ids = {name_key(name): pk for pk, name in (*earlier, *deleted.items())}
    for pk, name in about_players.values_list("object_id", "object_repr").distinct():
        if int(pk) in deleted:
            ids[name_key(name)] = int(pk)
            about_players.filter(object_id=pk).update(object_repr=f"deleted:{pk}")
    # Once another account has the name, later entries mean that one.
    holders = players.filter(name_key__in=ids).values_list("pk", "name_key", "date_joined")
    taken_at = {key: joined for pk, key, joined in holders if pk not in deleted}

    def erased(text: str, at: datetime) -> str:
        def replacement(word: re.Match[str]) -> str:
            for name in (word[0], word[0].rstrip("._-")):
                key = name_key(name)
                if key in ids and not (key in taken_at and taken_at[key] <= at):
                    return f"deleted:{ids[key]}{word[0].removeprefix(name)}"
            return word[0]

        return _WORD.sub(replacement, text)

    own_titles = set(about_players.values_list("pk", flat=True))
    rows = log.values_list("pk", "action_time", "object_repr", "change_message")
    for pk, at, title, message in rows:
        new_title = title if pk in own_titles else erased(title, at)[:200]
        new_message = _in_message(message, partial(erased, at=at))
        if (new_title, new_message) != (title, message):
            log.filter(pk=pk).update(object_repr=new_title, change_message=new_message)
    return erased


def _in_message(message: str, erased: Callable[[str], str]) -> str:
    """Words of the log's own are kept, so that no choice of name can erase what staff did."""
    try:
        changes = json.loads(message)
        details = [each for change in changes for each in change.values() if "object" in each]
    except (ValueError, TypeError, AttributeError):
        return erased(message) if " " in message else message
    for each in details:
        each["object"] = erased(each["object"])
    return json.dumps(changes) if details else message
