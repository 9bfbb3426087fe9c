import os
import subprocess

import pytest

from tests.cli.keyboard import LEAD, PATIENCE, RECORD


@pytest.mark.parametrize(
    ("line", "encoding", "expected"),
    [
        ("arena timid random --deals 2 --workers 1", "cp936", " us"),
        ("arena timid random --deals 2 --workers 1", "ascii", "3 x random"),
        ("replay match.toml", "cp1251", "Zoe bid 8"),
        ("replay Zoë.toml", "cp936", "Cannot read Zoe.toml"),
    ],
)
def test_output_fits_an_encoding_that_lacks_its_signs(tmp_path, line, encoding, expected):
    (tmp_path / "match.toml").write_text(RECORD.replace("Ann", "Zoë"), "utf-8")
    printed = subprocess.run(
        [*LEAD, *line.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": encoding},
        timeout=PATIENCE,
    ).stdout.decode(encoding)
    assert expected in printed
    assert "Traceback" not in printed
