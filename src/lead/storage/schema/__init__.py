"""The database's tables. Its format version is the number of steps that it has had.

A step is the SQL files here whose names start with its number. To change the format, append a step.
A step that has been released is never edited.
"""

from itertools import groupby
from pathlib import Path

_FILES = sorted(Path(__file__).parent.glob("*.sql"))
STEPS = tuple(
    "\n".join(file.read_text(encoding="utf-8") for file in files)
    for _, files in groupby(_FILES, key=lambda file: file.name[:3])
)
