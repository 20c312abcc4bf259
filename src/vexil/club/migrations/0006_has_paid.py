from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0005_club_key"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedgame",
            name="has_paid",
            field=models.BooleanField(default=False),
        ),
    ]
