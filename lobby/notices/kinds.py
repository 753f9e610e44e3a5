"""How a subject above this one adds a kind of notice. It does so in its `receivers.py`."""

from lobby.notices.reading import SOURCES, Source
from lobby.notices.wording import TEXTS, Words


def add_kind(kind: str, text: Words, source: Source | None = None) -> None:
    """`text` is marked with `gettext_noop`, and the notice's fields fill it. Or it is a function.

    A stored kind needs no `source`. A derived one yields each notice that stands, with its player,
    in one query for them all. Whatever changes its answer calls `changes.refresh`.
    """
    TEXTS[kind] = text
    if source:
        SOURCES.append(source)
