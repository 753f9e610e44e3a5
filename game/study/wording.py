"""Seats in a player's words, as the table page has them."""

from django.utils.translation import gettext


def bot_name(seat: int) -> str:
    return gettext("Bot %(number)d") % {"number": seat + 1}
