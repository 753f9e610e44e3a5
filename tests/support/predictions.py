"""Holds what the page shows of its own moves against what the engine makes of them."""

import json
from collections import Counter

import orjson
from game.match.views import public_view

from game.engine.actions import action_json, parse_action
from game.engine.hand import start_hand
from game.engine.record import play_recorded, read_record
from game.engine.refusal import Refusal
from game.match.state import MatchState, Options, Pace

# Plays a hand through each seat's Session. For an accepted action it gives the fields that were
# shown before the answer came, and for a refused one whether its groups read as it claims.
PLAY = """async (text) => {
    const { Session } = await import("/static/game/js/play/session.js");
    const { readGroup } = await import("/static/game/js/rack/reading.js");
    const { view, racks, steps, always } = JSON.parse(text);
    const sessions = racks.map((rack, seat) => {
        const session = new Session({ send: () => true });
        session.takeSnapshot({ seq: 0, seat, view: { ...view, rack } });
        return session;
    });
    return JSON.stringify(steps.map(({ seat, action, changes, rack }, seq) => {
        const session = sessions[seat];
        const before = session.view;
        if (!changes) {
            const kinds = action.melds ? ["run", "set"] : ["pair"];
            const reads = (tiles) => kinds.includes(readGroup(tiles, before)?.kind);
            return { groups_read: (action.melds ?? action.pairs).every(reads) };
        }
        session.queue(action);
        const shown = Object.entries(session.view).filter(
            ([name, value]) => value !== before[name] || always.includes(name));
        for (const other of sessions) {
            const seen = other === session ? { ...changes, rack } : changes;
            other.takeEvent({ kind: "move", by: "player", seq, seat, action, changes: seen });
        }
        return Object.fromEntries(shown);
    }));
}"""
# Compared even where the page leaves them alone, so that predicting nothing does not pass.
ALWAYS = ("rack", "melds", "pockets", "stock")
# The refusals that tell whether the engine could read an action's groups.
GROUPS_READ = {
    "not_a_meld": False,
    "not_a_pair": False,
    "not_on_rack": True,
    "keep_a_discard": True,
}
UNKNOWN_FITS = {"lay_offs": {}, "ends": [], "swaps": {}}
HIDDEN = "?"


def moves_of_record(data):
    """As `random_hand` gives them: (hand before, seat, action, hand after or Refusal)."""
    record = read_record(data)
    hand = start_hand(record.deal, record.rules)
    for written in record.actions:
        try:
            outcome = play_recorded(hand, written)
        except Refusal as refusal:
            if refusal.code != "malformed":
                yield hand, written["seat"], parse_action(written), refusal
        else:
            yield hand, written["seat"], parse_action(written), outcome
            hand = outcome


def view_of(hand):
    options = Options("", 1, hand.board.rules, 0, Pace(0, 0, 0, 0))
    return orjson.loads(orjson.dumps(public_view(MatchState(options, hand=hand))))


def compare(page, moves):
    """Counts one hand's checks by kind of action, and describes each wrong prediction.

    `page` is any page that can import the site's modules from /static/.
    """
    moves = list(moves)
    if not moves:
        return Counter(), []
    dealt = moves[0][0]
    view = first_view = view_of(dealt)
    steps, truths = [], []
    for _before, seat, action, outcome in moves:
        step = {"seat": seat, "action": action_json(action)}
        if not isinstance(outcome, Refusal):
            earlier, view = view, view_of(outcome)
            changes = {name: value for name, value in view.items() if value != earlier[name]}
            steps.append(step | {"changes": changes, "rack": outcome.racks[seat]})
            truths.append(view | {"rack": outcome.racks[seat]})
        elif action.groups and outcome.code in GROUPS_READ:
            steps.append(step)
            truths.append({"groups_read": GROUPS_READ[outcome.code]})

    hand = {"view": first_view, "racks": dealt.racks, "steps": steps, "always": ALWAYS}
    predictions = json.loads(page.evaluate(PLAY, json.dumps(hand)))
    wrong = [
        f"{step['action']}: {name} is shown as {value}, not {truth[name]}"
        for step, shown, truth in zip(steps, predictions, truths, strict=True)
        for name, value in shown.items()
        if not agrees(name, value, truth[name], step["action"])
    ]
    kinds = (step["action"]["do"] if "changes" in step else "refused" for step in steps)
    return Counter(kinds), wrong


def agrees(name, shown, true, action):
    """The page may leave open the tile that it draws, and what fits a meld that it has changed."""
    if name == "rack":
        extra = Counter(shown) - Counter(true)
        return len(shown) == len(true) and extra == Counter([HIDDEN] * (action["do"] == "draw"))
    if name == "melds":
        return len(shown) == len(true) and all(
            meld_agrees(meld, real) for meld, real in zip(shown, true, strict=True)
        )
    return shown == true


def meld_agrees(shown, true):
    """Of a meld that it has changed, the page need not know yet that an end has closed."""
    known = {field: shown.get(field) for field in true}
    closed = shown.get("closed", [])
    if not set(closed) <= set(true.get("closed", [])):
        return False
    return known == true or known | {"closed": None} == true | UNKNOWN_FITS | {"closed": None}
