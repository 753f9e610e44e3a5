"""The ledger in the admin, where nobody may edit it."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.lib.admin import KeptAdmin, name_fields
from ratings.accounts.models import Player
from ratings.ledger.models import RatingChange

name_fields(
    RatingChange,
    hands=_("hands"),
    partners=_("partners"),
    private=_("private table"),
    place=_("place"),
    total=_("total"),
    points=_("points"),
    created_at=_("date"),
    rating_after=_("rating after it"),
)


@admin.register(RatingChange)
class RatingChangeAdmin(KeptAdmin):
    list_display = ["created_at", "player", "match", "kind", "place", "points", "rating_after"]
    list_filter = ["kind", ("rating_after", admin.EmptyFieldListFilter)]
    list_select_related = ["player"]
    search_fields = ["match"]

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[RatingChange], search_term: str
    ) -> tuple[QuerySet[RatingChange], bool]:
        if term := search_term.strip():
            queryset = queryset.filter(Q(match=term) | Q(player__in=Player.objects.named(term)))
        return queryset, False
