import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0012_hidden_state"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedgame",
            name="campaign",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="battle_games",
                to="club.storedgame",
            ),
        ),
        migrations.AddField(
            model_name="storedgame",
            name="has_battles",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="storedgame",
            name="unsettled",
            field=models.BooleanField(db_default=False, db_index=True, default=False),
        ),
        migrations.CreateModel(
            name="LinkedBattle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("status", models.CharField(default="open", max_length=16)),
                ("title", models.TextField()),
                ("reason", models.TextField(blank=True)),
                ("secret", models.BooleanField(default=False)),
                ("cast", models.TextField(blank=True)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                ("receipt", models.CharField(blank=True, max_length=64)),
                ("report", models.CharField(blank=True, max_length=64)),
                ("held", models.BooleanField(default=False)),
                ("seating", models.CharField(blank=True, max_length=64)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="club.storedgame",
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="link",
                        to="club.storedgame",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "dropped"), _negated=True),
                        fields=("campaign", "key"),
                        name="one_link_a_battle",
                    )
                ],
            },
        ),
    ]
