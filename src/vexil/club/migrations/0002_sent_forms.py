from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def pay_arrears(apps: Any, _editor: Any) -> None:
    """What a seat won while nobody held it goes to whoever has taken it since, once for all copies."""
    payments, seats, entries = (
        apps.get_model("club", name).objects for name in ("Payment", "Seat", "StoredEntry")
    )
    for game, seat in sorted(set(payments.filter(member=None).values_list("game", "seat"))):
        holder = seats.filter(game=game, name=seat).values_list("member", flat=True).first()
        opening = entries.filter(game=game, number=1).values_list("line", flat=True).first()
        in_copies = payments.filter(seat=seat, game__entries__number=1, game__entries__line=opening)
        if holder and not in_copies.exclude(member=None).exists():
            payments.filter(game=game, seat=seat).update(member=holder)


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="taken_by_link",
            field=models.CharField(blank=True, db_default="", db_index=True, default="", max_length=64),
        ),
        migrations.CreateModel(
            name="SentForm",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("sent_at", models.DateTimeField(db_index=True)),
                ("location", models.TextField(blank=True)),
                ("password_stamp", models.CharField(blank=True, max_length=64)),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.RunPython(pay_arrears, migrations.RunPython.noop),
    ]
