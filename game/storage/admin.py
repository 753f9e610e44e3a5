"""Matches in the admin. The log is left out: it holds the hidden tiles and the next secret."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.lib.admin import name_fields
from game.match.options import OPTIONS
from game.storage.models import OPTION_COLUMNS, Match, Participant
from ratings.fair_play.admin import MAY_RULE, rule_as_staff
from ratings.ledger.models import Ruling
from ratings.ledger.rulings import latest_ruling
from ratings.staff.reasons import AsksReason

# A page of the list. "Select all" could otherwise annul a whole site's history.
RULINGS_AT_ONCE = 100

name_fields(
    Match,
    id=_("number"),
    code=_("code"),
    hands=_("Hands in the match"),
    partners=_("Partners"),
    raising=_("Raising"),
    turn_seconds=_("Seconds a turn"),
    private=_("private table"),
    rated=_("rated"),
    status=_("status"),
    started_at=_("started at"),
    ended_at=_("ended at"),
)
Participant._meta.verbose_name = _("participant")
Participant._meta.verbose_name_plural = _("participants")
name_fields(
    Participant,
    player=_("player"),
    seat=_("seat"),
    left=_("Left the match"),
    place=_("place"),
    total=_("Total"),
    change=_("rating change"),
)


class ParticipantInline(admin.TabularInline[Participant, Match]):
    model = Participant


def _rule(request: HttpRequest, matches: QuerySet[Match], kind: Ruling.Kind) -> None:
    if matches.count() > RULINGS_AT_ONCE:
        text = gettext("Choose %(most)d matches at most. Nothing was changed.")
        messages.error(request, text % {"most": RULINGS_AT_ONCE})
        return
    if matches.filter(started_at=None).exists():
        messages.warning(request, gettext("A match that has not started is left as it is."))
    rule_as_staff(
        request, list(matches.exclude(started_at=None).values_list("code", flat=True)), kind
    )


@admin.register(Match)
class MatchAdmin(AsksReason):
    list_display = (
        *("code", "id", "status", "ruling", "parked_at"),
        *(*OPTION_COLUMNS, "rated", "started_at"),
    )
    actions = ("annul", "withdraw", "restore")
    list_filter = ("status", "rated", "private", ("parked_at", admin.EmptyFieldListFilter))
    search_fields = ("code", "participants__player__username")
    inlines = (ParticipantInline,)
    fields = (*OPTION_COLUMNS, "other_options", "rated", "status", "started_at", "ended_at")

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(MAY_RULE)

    @admin.action(description=_("Annul these matches"), permissions=["rule"])
    def annul(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        _rule(request, matches, Ruling.Kind.ANNULMENT)

    @admin.action(description=_("Withdraw what was gained in these matches"), permissions=["rule"])
    def withdraw(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        _rule(request, matches, Ruling.Kind.WITHDRAWAL)

    @admin.action(description=_("Restore these matches' points"), permissions=["rule"])
    def restore(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        _rule(request, matches, Ruling.Kind.RESTORATION)

    @admin.display(description=_("ruling"))
    def ruling(self, match: Match) -> str:
        ruling = latest_ruling(match.code)
        return ruling.get_kind_display() if ruling else "–"

    @admin.display(description=_("other options"))
    def other_options(self, match: Match) -> str:
        """One that only a newer release knows goes by its name in the code."""
        named = (
            (gettext(OPTIONS[name].label) if name in OPTIONS else name, value)
            for name, value in match.more_options.items()
        )
        return ", ".join(name if value is True else f"{name}: {value}" for name, value in named)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        """Staff play in tournaments too, so a sealed match's totals are not for them either."""
        return super().get_queryset(request).filter(warm_up_of=None).exclude(deals__is_sealed=True)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False
