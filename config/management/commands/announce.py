from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import translation

from config.lib.plain_text import plain
from config.lib.times import labelled
from lobby.announcements.changes import put_up, take_down
from lobby.announcements.forms import AnnouncementForm
from lobby.announcements.models import Announcement
from ratings.staff.models import REASON_LENGTH


class Command(BaseCommand):
    help = "Shows a notice on every page, open ones too. Without a text it prints the present one."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("turkish", nargs="?", metavar="TEXT", help="in Turkish")
        parser.add_argument("--english", metavar="TEXT", help="for those who read English")
        parser.add_argument("--minutes", help="after which it goes (default: never)")
        parser.add_argument("--clear", action="store_true", help="take the notice down")
        parser.add_argument("--reason", default="mini101 announce", help="for the staff's record")

    @translation.override("en")
    def handle(self, *args: Any, **options: Any) -> None:
        given = {name: options[name] for name in ("turkish", "english", "minutes")}
        is_new, reason = any(v is not None for v in given.values()), plain(options["reason"])
        if not 0 < len(reason) <= REASON_LENGTH:
            raise CommandError(f"--reason takes 1 to {REASON_LENGTH} characters")
        if options["clear"] and is_new:
            raise CommandError("--clear takes no text and no minutes")
        if options["clear"]:
            take_down(None, reason)
        elif is_new:
            form = AnnouncementForm(given)
            for field, errors in form.errors.items():
                raise CommandError(f"{'TEXT' if field == 'turkish' else f'--{field}'}: {errors[0]}")
            put_up(None, reason, **form.cleaned_data)
        self.stdout.write(_described(Announcement.objects.first()))


def _described(notice: Announcement | None) -> str:
    if notice is None or notice.is_over:
        return "There is no notice."
    end = labelled(notice.ends_at) if notice.ends_at else "it is cleared"
    return "\n".join(filter(None, (notice.turkish, notice.english, f"Shown until {end}.")))
