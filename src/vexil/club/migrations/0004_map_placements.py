from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0003_form_drafts"),
    ]

    operations = [
        migrations.AddField(model_name="keptmap", name="placements", field=models.TextField(default="{}")),
    ]
