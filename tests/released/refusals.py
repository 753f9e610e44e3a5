"""Each refusal's code, the details that its message is given, and the lobby's HTTP statuses."""

import re


def record():
    from game.refusals import MESSAGES
    from lobby.refusals import REASONS

    def details(message):
        return re.findall(r"%\((\w+)\)", message)

    of_games = {f"game {code}": {"details": details(text)} for code, text in MESSAGES.items()}
    return of_games | {
        f"lobby {code}": {"details": details(text), "status": status}
        for code, (status, text) in REASONS.items()
    }


def faults(refusals):
    from game.refusals import MESSAGES, explain
    from lobby.refusals import REASONS, LobbyRefusal

    from game.engine.refusal import Refusal

    for key, fact in refusals.items():
        source, code = key.split()
        details = {name: {"tile": "R5", "tiles": ("R5",)}.get(name, 1) for name in fact["details"]}
        try:
            if source == "game":
                texts, statuses = (MESSAGES[code], explain(Refusal(code, **details))), {None}
            else:
                refusal = LobbyRefusal(code, **details)
                texts = REASONS[code][1], str(refusal.message), refusal.code == code
                statuses = {REASONS[code][0], refusal.status_code}
        except KeyError as error:
            yield f"{key} cannot be explained: {error} is missing"
            continue
        if not all(texts):
            yield f"{key} has lost its message or its code"
        if statuses != {fact.get("status")}:
            yield f"{key} had the status {fact['status']}, and has {statuses}"
