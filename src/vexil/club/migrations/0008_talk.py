import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0007_housekeeping"),
    ]

    operations = [
        migrations.CreateModel(
            name="Background",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="club.storedgame",
                    ),
                ),
                ("text", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="storedgame",
            name="has_reminders",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="storedgame",
            name="strikes",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.CharField(max_length=120)),
                ("text", models.TextField()),
                ("pinned", models.BooleanField(default=False)),
                ("written_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="club.storedgame",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="comments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Meeting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("battle", models.TextField()),
                ("agreed_time", models.DateTimeField(null=True)),
                ("agreed_place", models.CharField(blank=True, max_length=120)),
                ("proposed_time", models.DateTimeField(null=True)),
                ("proposed_place", models.CharField(blank=True, max_length=120)),
                ("proposed_by", models.CharField(blank=True, max_length=120)),
                ("accepted_by", models.JSONField(default=list)),
                ("declined_by", models.CharField(blank=True, max_length=120)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="meetings",
                        to="club.storedgame",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "battle"), name="one_meeting_a_battle")
                ],
            },
        ),
    ]
