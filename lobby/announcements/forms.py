"""What a notice may be, for the admin and the command alike."""

from django import forms
from django.utils.translation import gettext_lazy as _

from config.lib.plain_text import plain
from lobby.announcements.models import MOST_MINUTES, TEXT_LENGTH, Announcement


class LineField(forms.CharField):
    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: object) -> str:
        return plain(super().to_python(value) or "")


class AnnouncementForm(forms.ModelForm[Announcement]):
    turkish = LineField(
        label=_("In Turkish"),
        max_length=TEXT_LENGTH,
        help_text=_("Everyone sees it at once, also in a match. It replaces any earlier notice."),
    )
    english = LineField(
        label=_("In English"),
        max_length=TEXT_LENGTH,
        required=False,
        help_text=_("Left empty, everyone reads the Turkish."),
    )
    minutes = forms.IntegerField(
        label=_("Minutes"),
        min_value=1,
        max_value=MOST_MINUTES,
        required=False,
        help_text=_("Left empty, it stays until it is deleted."),
    )

    class Meta:
        model = Announcement
        fields = ("turkish", "english")
