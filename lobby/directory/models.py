"""Who is online, in the one place that all servers share and that outlives Redis."""

from django.db import models

from game.storage.models import Server
from ratings.accounts.models import Player


class Presence(models.Model):
    """This player has a socket on that server. It counts only while the server is alive."""

    pk = models.CompositePrimaryKey("player_id", "server_id")
    # Without constraints, writing one waits for no lock on a player or on the heartbeat, and a
    # server of an earlier release can still delete a dead one's row.
    player = models.ForeignKey(
        Player, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    server = models.ForeignKey(Server, models.DO_NOTHING, related_name="+", db_constraint=False)

    def __str__(self) -> str:
        return f"player {self.player_id} on server {self.server_id}"
