from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0011_kept_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedentry",
            name="hidden",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="storedgame",
            name="all_seeing",
            field=models.TextField(null=True),
        ),
    ]
