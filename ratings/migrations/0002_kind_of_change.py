from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def name_flights(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    changes = apps.get_model("ratings", "RatingChange").objects
    changes.using(schema_editor.connection.alias).filter(fled=True).update(kind="flight")


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="ratingchange",
            name="kind",
            field=models.CharField(
                choices=[("result", "result"), ("flight", "flight")],
                default="result",
                max_length=12,
                verbose_name="kind",
            ),
        ),
        migrations.RunPython(name_flights),
        migrations.RemoveField(model_name="ratingchange", name="fled"),
    ]
