"""The bounds and the pace of alerts, as docs/push.md states them."""

DEVICES_A_PLAYER = 10
ENDPOINT_LENGTH = 2000
# How long a page has to say that its player is looking at it.
LOOKING_SECONDS = 2.0
# The same alert is not sent to a player again within this time.
REPEAT_SECONDS = 60
# For a whole exchange, from looking up the name to the answer's headers.
EXCHANGE_SECONDS = 5.0
# How long a service that let an exchange time out is left alone.
REST_SECONDS = 15
# The waits before the second and the third try.
RETRY_SECONDS: tuple[float, ...] = (15, 45)
