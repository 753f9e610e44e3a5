"""The limits of clubs, as docs/limits.md states them."""

NAME_LENGTH = 60
MEMBERS = 200
REQUESTS = 50  # to join one club, at a time
CLUBS_OWNED = 5
CLUBS_JOINED = 20  # with those that are owned
FOUNDED_A_DAY = 10
JOINS_AN_HOUR = 60

CLUB_CALL_SECONDS = 10 * 60
MEMBER_CALL_SECONDS = 60 * 60
CALL_STANDS_SECONDS = 30 * 60

EVENING_ENDS_AT = 6  # o'clock of the next morning
LISTED_SHOWN = 50
SEASONS_SHOWN = 24
