import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.club import client_of
from tests.formats.test_gamefile import FILE
from tests.imports.sheets import SHIPS
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.gamefile import GameFile
from vexil.formats.reading.importing import cross_table
from vexil.kernel.inputs.model_fields import asks_of

(TO_HIT,) = (ask for ask in asks_of(SHIPS[0].options) if ask.name == "to_hit")
SHEET = "Table d'agilité;;\n\n;2;3\n1;5+;-\n3;;2\n"


def test_a_game_file_names_the_table(tmp_path):
    (tmp_path / "agility.csv").write_bytes(SHEET.encode("cp1252"))
    (tmp_path / "game.yaml").write_text(f"options: {{to_hit: agility.csv}}\n{FILE}")
    assert GameFile.read(tmp_path / "game.yaml").play().game.position.options.to_hit == {1: {2: 5}, 3: {3: 2}}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("5+", "8", "Cell B4, “8”: It must be 7 or less"),
        ("3;;2", "1;;2", "Cell A5, “1”: It means the same as cell A4"),
        ("3;;2", ";;2", "Cell A5 is empty"),
        ("3;;2", "3;;2;4", "Cell D5, “4”: It has no heading"),
        (";2;3", ";a;b", "along the top"),
    ],
)
def test_a_wrong_cell_is_named(old, new, cause):
    with pytest.raises(FileMistake, match=cause):
        cross_table(SHEET.replace(old, new).encode(), TO_HIT)


@pytest.mark.django_db
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_form_exports_the_table_and_loads_it_again(kind):
    client, name = client_of("marshal"), "f.options.to_hit"
    typed = {"": 1, ".0.key": 3, ".0.value": 1, ".0.value.0.key": 2, ".0.value.0.value": 6}
    form = {name + key: value for key, value in typed.items()}
    file = client.post("/new/space-combat", form | {"edit": f"export-{kind} {name}"}).content
    sent = {"edit": f"open {name}", f"file.{name}": SimpleUploadedFile("t", file)}
    page = client.post("/new/space-combat", sent).text
    assert all(f'name="{key}" value="{value}"' in page for key, value in form.items())
