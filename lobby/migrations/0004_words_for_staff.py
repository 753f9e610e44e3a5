from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.utils import translation

from lobby.chat.admin_log import erase_copies
from lobby.chat.phrases import PHRASES


def erase_what_deleted_players_left(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    log, reports, silences, players = (
        apps.get_model(label).objects.using(editor.connection.alias)
        for label in ("admin.LogEntry", "lobby.Report", "lobby.Silence", "ratings.Player")
    )
    erase_copies(log, reports, silences, players.filter(is_deleted=False))


def spell_out_phrases(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """Reports held a set phrase's key. A line that is known to have been typed so is left."""
    reports, lines = (
        apps.get_model("lobby", name).objects.using(editor.connection.alias)
        for name in ("Report", "ChatLine")
    )
    with translation.override(settings.LANGUAGE_CODE):
        phrases = {key: str(words) for key, words in PHRASES.items()}
    typed = set(lines.filter(text__in=phrases).values_list("author", "text"))
    for report in reports.all():
        said = {k: words for k, words in phrases.items() if (report.accused_id, k) not in typed}
        text = said.get(report.text, report.text)
        earlier = "\n".join(said.get(line, line) for line in report.earlier.split("\n"))
        reports.filter(pk=report.pk).update(text=text, earlier=earlier)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0003_line_to_table"), ("ratings", "0004_erase_deleted_names")]

    operations = [
        migrations.RunPython(erase_what_deleted_players_left, migrations.RunPython.noop),
        migrations.RunPython(spell_out_phrases, migrations.RunPython.noop),
    ]
