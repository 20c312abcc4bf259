import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import vexil.club.models
import vexil.club.notices.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                ("name", models.CharField(max_length=120)),
                ("folded", models.TextField(unique=True)),
                ("is_owner", models.BooleanField(default=False)),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                ("language", models.CharField(blank=True, max_length=8)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=64)),
                ("at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key_digest", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Services",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("site", models.TextField(blank=True)),
                ("mail_server", models.TextField(blank=True)),
                ("mail_port", models.PositiveIntegerField(default=587)),
                ("mail_security", models.CharField(default="starttls", max_length=16)),
                ("mail_user", models.TextField(blank=True)),
                ("mail_secret", models.TextField(blank=True)),
                ("mail_sender", models.TextField(blank=True)),
                ("discord_server", models.TextField(blank=True)),
                ("telegram_server", models.TextField(blank=True)),
                ("telegram_secret", models.TextField(blank=True)),
                ("telegram_bot", models.TextField(blank=True)),
                ("matrix_server", models.TextField(blank=True)),
                ("matrix_secret", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="StoredGame",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=vexil.club.models.new_game_id,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("ruleset_id", models.CharField(max_length=120)),
                ("title", models.CharField(max_length=120)),
                ("public", models.BooleanField(default=False)),
                ("demo", models.BooleanField(default=False)),
                ("draft", models.TextField(null=True)),
                ("dice_secret", models.BinaryField(default=vexil.club.models.new_secret)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("head", models.PositiveIntegerField(default=0)),
                ("finished", models.BooleanField(default=False)),
                ("has_paid", models.BooleanField(default=False)),
                ("deadline", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("snapshot", models.BinaryField(null=True)),
                ("snapshot_version", models.CharField(blank=True, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Address",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(default="en", max_length=8)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("nonce", models.CharField(default=vexil.club.notices.models.new_nonce, max_length=32)),
                ("service", models.CharField(max_length=16)),
                ("target", models.TextField(blank=True)),
                ("room", models.TextField(blank=True)),
                ("state", models.CharField(default="active", max_length=16)),
                ("kinds", models.JSONField(default=list)),
                ("remind_hours", models.PositiveSmallIntegerField(default=6)),
                ("picture", models.CharField(blank=True, max_length=64)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("leased_until", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "member",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="club.storedgame"
                    ),
                ),
            ],
            options={
                "default_related_name": "addresses",
            },
        ),
        migrations.CreateModel(
            name="KeptMap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ruleset_id", models.CharField(max_length=120)),
                ("name", models.CharField(max_length=120)),
                ("data", models.TextField()),
                ("earlier", models.TextField(default="")),
                ("revision", models.IntegerField(default=0)),
                ("digest", models.CharField(default="", max_length=64)),
                ("jpeg", models.BinaryField(default=b"")),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="maps",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Watch",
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
                ("awaited", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.CharField(max_length=120)),
                ("purse", models.CharField(max_length=120)),
                ("amount", models.BigIntegerField()),
                ("paid_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="payments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="payments",
                        to="club.storedgame",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invite",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.CharField(blank=True, max_length=120)),
                ("nonce", models.CharField(max_length=32)),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invites",
                        to="club.storedgame",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(default="en", max_length=8)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("nonce", models.CharField(default=vexil.club.notices.models.new_nonce, max_length=32)),
                (
                    "member",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="club.storedgame"
                    ),
                ),
            ],
            options={
                "default_related_name": "feeds",
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(max_length=120)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Kept",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ruleset_id", models.CharField(max_length=120)),
                ("kind", models.CharField(max_length=120)),
                ("name", models.CharField(max_length=120)),
                ("data", models.TextField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kept",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("member", "ruleset_id", "kind", "name"), name="one_kept_a_name"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="StoredEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("line", models.TextField()),
                ("private", models.TextField(null=True)),
                ("key", models.CharField(max_length=64, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="club.storedgame",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "number"), name="one_order_of_entries"),
                    models.UniqueConstraint(fields=("game", "key"), name="one_entry_a_request"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("awaited", models.BooleanField(default=False)),
                ("computer", models.BooleanField(db_default=False, default=False)),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="club.storedgame",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("name", "referee"), _negated=True),
                        fields=("game", "name"),
                        name="one_seat_a_name",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("entry", models.PositiveIntegerField(default=0)),
                ("key", models.CharField(default=vexil.club.notices.models.new_nonce, max_length=80)),
                ("state", models.CharField(default="waiting", max_length=16)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("parts_sent", models.PositiveSmallIntegerField(default=0)),
                ("problem", models.CharField(blank=True, max_length=16)),
                ("code", models.PositiveSmallIntegerField(null=True)),
                (
                    "address",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="club.address",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="club.storedgame",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["state", "due_at"], name="outbox")],
                "constraints": [
                    models.UniqueConstraint(fields=("address", "key"), name="one_delivery_a_matter")
                ],
            },
        ),
        migrations.CreateModel(
            name="StoredPhoto",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("jpeg", models.BinaryField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="photos",
                        to="club.storedgame",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "digest"), name="one_photo_a_digest")
                ],
            },
        ),
    ]
