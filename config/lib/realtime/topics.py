"""The topics that belong to no one subject."""

ACCESS = "access"  # {"player": id}, whose log-in may have ended


def player(player_id: int) -> str:
    """For news that all of one player's sockets need, wherever they are."""
    return f"player.{player_id}"
