"""A workbook's error values are cells that cannot be read, and never empty ones."""

import zipfile
from io import BytesIO

import pytest
from support import run, write
from workbooks import ods, xlsx, zipped

ROWS = [["Qty", "Card"], [1, "King"], [20, "Soldier"], [2, "BROKEN"]]
AS_AN_ERROR = {
    "xlsx": ('t="inlineStr"><is><t>BROKEN</t></is>', 't="e"><f>Other!A1</f><v>#REF!</v>'),
    "ods": (
        'office:value-type="string"><text:p>BROKEN',
        'office:value-type="string" office:string-value="" calcext:value-type="error"><text:p>#REF!',
    ),
}


@pytest.mark.parametrize("extension", AS_AN_ERROR)
def test_a_broken_reference_leaves_its_row_open(extension):
    with zipfile.ZipFile(BytesIO(xlsx(Deck=ROWS) if extension == "xlsx" else ods(ROWS))) as book:
        parts = {name: book.read(name).decode().replace(*AS_AN_ERROR[extension]) for name in book.namelist()}
    done = run("check", write(f"a.{extension}", zipped(parts)))
    assert "line 4" in done.stdout and "#REF!" in done.stdout
    assert done.exit_code != 0
