import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0009_caches"),
    ]

    operations = [
        migrations.CreateModel(
            name="ChosenQuota",
            fields=[
                ("name", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("most", models.PositiveIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="storedgame",
            name="log_size",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="storedgame",
            name="made_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="storedphoto",
            name="added_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
