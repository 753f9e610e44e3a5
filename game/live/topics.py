"""The names under which the game's processes tell each other of changes."""


def match(match_id: int) -> str:
    return f"match.{match_id}"


def keeper(server_id: int) -> str:
    return f"keeper.{server_id}"
