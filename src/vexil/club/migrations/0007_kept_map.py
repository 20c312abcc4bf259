import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0006_has_paid"),
    ]

    operations = [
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
    ]
