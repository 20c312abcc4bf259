import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0008_talk"),
    ]

    operations = [
        migrations.CreateModel(
            name="Scenery",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("svg", models.TextField()),
                ("drawn_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "db_table": "club_cached_scenery",
            },
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("version", models.CharField(max_length=64)),
                ("position", models.BinaryField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="club.storedgame",
                    ),
                ),
            ],
            options={
                "db_table": "club_cached_checkpoint",
                "constraints": [
                    models.UniqueConstraint(fields=("game", "number"), name="one_checkpoint_an_entry")
                ],
            },
        ),
    ]
