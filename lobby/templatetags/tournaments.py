"""What the pages of tournaments say of their terms and numbers."""

from django import template

from lobby.tournaments import reading
from lobby.tournaments.pages import words

register = template.Library()

register.filter("terms", words.terms_of)
register.filter(words.figure)
register.filter(words.signed)
register.filter(words.each_round)
register.filter(words.rounds_played)
register.filter(words.sides_at)
register.simple_tag(reading.next_start, name="next_tournament_start")
