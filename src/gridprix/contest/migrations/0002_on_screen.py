from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contest", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="on_screen",
            field=models.BooleanField(default=False),
        ),
    ]
