from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0004_notices"),
    ]

    operations = [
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
    ]
