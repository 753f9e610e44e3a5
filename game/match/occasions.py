"""What a match may be played for, beyond itself. An ordinary match's occasion is empty."""

from hashlib import sha256
from typing import NamedTuple

DAILY, TOURNAMENT, CLUB = "daily", "tournament", "club"
# Their seats are their players' alone: no substitute takes one, and no rematch follows.
CONTESTS = (DAILY, TOURNAMENT)


class Shared(NamedTuple):
    """Deals that several tables play."""

    secrets: tuple[str, ...]  # one for each hand

    @property
    def bot_seed(self) -> int:
        """The same at each table, so that bots answer the same play in the same way."""
        return int.from_bytes(sha256(f"bots:{self.secrets[0]}".encode()).digest()[:4])
