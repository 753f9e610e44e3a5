"""The limits and times of tournaments, as docs/limits.md states them."""

ENTRANTS = 400
ROUNDS = 12
NAME_LENGTH = 60
OPEN_A_MAKER = 5
MADE_A_DAY = 30
DAYS_AHEAD = 90
LISTED = 50

SHORTEST_BREAK, USUAL_BREAK, LONGEST_BREAK = 5, 60, 1800
CALL_SECONDS = 300  # before a set time
GRACE_SECONDS = 600  # after it, for enough entrants to come
UNSTARTED_DAYS = 7  # without a set time
PARKED_SECONDS = 300
# A round's time, for each hand. One that uses up the stock has about 22 turns.
TURNS_A_HAND = 30
