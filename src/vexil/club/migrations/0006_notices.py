import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.migrations.state import StateApps


def name_sponsors(apps: StateApps, _editor: object) -> None:
    """Any of a game's referees may have added its channels."""
    for channel in apps.get_model("club", "Address").objects.exclude(game=None):
        referees = channel.game.seats.filter(name="referee").exclude(member=None)
        channel.sponsors = list(referees.values_list("member", flat=True))
        channel.save(update_fields=["sponsors"])


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0005_membership"),
    ]

    operations = [
        migrations.AddField(
            model_name="address",
            name="label",
            field=models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
        migrations.AddField(
            model_name="address",
            name="sponsors",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="delivery",
            name="first_entry",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="delivery",
            name="text",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="services",
            name="matrix_user",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="services",
            name="push_key",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="services",
            name="push_off",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="Mute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mutes",
                        to="club.storedgame",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mutes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("member", "game"), name="one_mute_a_game")],
            },
        ),
        migrations.RunPython(name_sponsors, migrations.RunPython.noop),
    ]
