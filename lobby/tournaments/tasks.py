"""Moving tournaments on: at once when a round's last match ends, and else by the sweep."""

import logging
import time

from celery import shared_task
from django.db import InterfaceError, OperationalError

from lobby.tournaments import rounds
from lobby.tournaments.due import rest_of_break, rounds_played_out, tournaments_due

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 1


@shared_task(name="lobby.tasks.close_round")
def close_round(round_id: int) -> None:
    """Asked after each match's commit, so the later of two that end together sees both."""
    for tournament_id in (
        rounds_played_out().filter(pk=round_id).values_list("tournament", flat=True)
    ):
        rounds.advance(tournament_id)


@shared_task(name="lobby.tasks.sweep_tournaments")
def sweep_tournaments() -> None:
    if rest := rest_of_break(within=_SWEEP_SECONDS):  # The next sweep would be late for it.
        time.sleep(rest)
    for tournament_id in tournaments_due():
        try:
            rounds.advance(tournament_id)
        except (InterfaceError, OperationalError):
            raise  # The database would fail them all.
        except Exception:
            logger.exception("Tournament %s could not go on", tournament_id)
