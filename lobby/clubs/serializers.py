"""The shapes that the clubs' API takes and gives."""

from typing import Any

from rest_framework import serializers

from lobby.clubs.limits import NAME_LENGTH
from lobby.clubs.models import Role
from lobby.clubs.names import fit_name
from lobby.tables.serializers import Shape, TableCard, TableOptions

_ROLE = "`owner`, `helper` or `member`"


def _name(**how: Any) -> serializers.CharField:
    hint = "It has a letter or a digit, and reads neither as an obscenity nor as staff's."
    return serializers.CharField(min_length=1, max_length=NAME_LENGTH, help_text=hint, **how)


class ClubName(Shape):
    name = _name()

    def validate_name(self, typed: str) -> str:
        return fit_name(typed)


class _Switch(serializers.BooleanField):
    """One that a form leaves out stays as it is."""

    default_empty_html = serializers.empty


class ClubSettings(ClubName):
    name = _name(required=False)
    listed = _Switch(required=False, source="is_listed")
    needs_admission = _Switch(required=False, help_text="Its link only asks to join.")


class ClubRules(TableOptions):
    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        del fields["min_rating"], fields["private"]
        return fields


class ClubKey(Shape):
    key = serializers.CharField(
        default=None, allow_null=True, allow_blank=True, help_text="Without it, you only ask."
    )


class ClubSeatWish(Shape):
    only_unrated = serializers.BooleanField(
        default=False, help_text="Refuse if your table could be rated."
    )
    not_apart = serializers.BooleanField(
        default=False, help_text="Refuse a guest whom a rated table would part from the others."
    )


class ClubSearch(Shape):
    q = serializers.CharField(default="", allow_blank=True, max_length=NAME_LENGTH)


class MemberName(Shape):
    username = serializers.CharField()


class MemberRole(MemberName):
    role = serializers.ChoiceField([Role.HELPER.value, Role.MEMBER.value])


class CallWish(Shape):
    wants_calls = serializers.BooleanField()


class ClubStanding(Shape):
    id = serializers.CharField()
    role = serializers.CharField(help_text=f"Yours: {_ROLE}, or else `asking` or `none`.")
    key = serializers.CharField(allow_null=True, help_text="The secret in its link, for members.")


class ClubPerson(MemberName):
    guest = serializers.BooleanField()


class ClubMember(ClubPerson):
    role = serializers.CharField(help_text=f"{_ROLE}.")
    status = serializers.CharField(
        help_text="`waiting` or `playing` at the club's tables, or else `online` or `away`."
    )


class ClubApplicant(ClubPerson):
    was_refused = serializers.BooleanField(help_text="They were removed or turned down before.")


class ClubPoints(MemberName):
    matches = serializers.IntegerField()
    points = serializers.IntegerField()


class ClubSeason(Shape):
    season = serializers.DateField(help_text="Its first day.")
    standings = ClubPoints(many=True)


class PastSeason(Shape):
    season = serializers.DateField(help_text="Its first day.")
    winners = ClubPoints(many=True)


class ClubDetails(ClubStanding, ClubSeason):
    name = serializers.CharField()
    listed = serializers.BooleanField()
    needs_admission = serializers.BooleanField()
    options = serializers.DictField(help_text="Of the tables that `sit` opens.")
    wants_calls = serializers.BooleanField()
    members = ClubMember(many=True)
    requests = ClubApplicant(many=True, help_text="For its owner and helpers.")
    tables = TableCard(many=True)
    evening = serializers.DateField(allow_null=True, help_text="The latest with a finished match.")
    tournaments = serializers.ListField(child=serializers.DictField(), required=False)


class ClubSummary(Shape):
    id = serializers.CharField()
    name = serializers.CharField()
    size = serializers.IntegerField(help_text="Its number of members.")


class ClubLists(Shape):
    mine = ClubSummary(many=True)
    listed = ClubSummary(many=True)


class EveningRow(MemberName):
    totals = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="One for each match."
    )
    total = serializers.IntegerField()


class ClubEvening(Shape):
    date = serializers.DateField()
    previous = serializers.DateField(allow_null=True)
    next = serializers.DateField(allow_null=True)
    matches = serializers.ListField(child=serializers.CharField())
    players = EveningRow(many=True)
