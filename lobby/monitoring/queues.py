"""The admin's lists behind the figures."""

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse

from game.storage.models import Match
from lobby.chat.models import Report
from lobby.monitoring import figures
from lobby.monitoring.figures import Figure
from lobby.tables.models import Table
from ratings.accounts.models import Player
from ratings.fair_play.models import Case

_LISTS: dict[Figure, tuple[type[Model], str]] = {
    figures.REPORTS: (Report, "?handled__exact=0"),
    figures.CASES: (Case, "?status__exact=open"),
    figures.PARKED: (Match, "?status__exact=running&parked_at__isempty=0"),
    figures.TABLES_WAITING: (Table, "?match__status__exact=waiting"),
    figures.TABLES_RUNNING: (Table, "?match__status__exact=running"),
    figures.ACCOUNTS: (Player, ""),
}


def links_for(request: HttpRequest) -> dict[Figure, str]:
    """Only those that this reader may open."""
    return {
        figure: reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist") + only
        for figure, (model, only) in _LISTS.items()
        if admin.site.get_model_admin(model).has_view_or_change_permission(request)
    }
