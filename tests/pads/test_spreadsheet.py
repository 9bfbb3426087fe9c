import csv
import io
import random

import pytest

from harness.pads import WORKED, filled_pad
from lead.pads.pad import add_up
from lead.pads.spreadsheet import as_text, to_csv
from lead.rules.names import clean_name


def cells(pad, separator=","):
    return list(
        csv.reader(io.StringIO(to_csv(add_up(pad)).decode("utf-8-sig")), delimiter=separator)
    )


def test_a_row_has_a_deals_figures_as_plain_numbers():
    pad = filled_pad([(0, 9, None, (7, 6, 4)), (1, 1, 2, (7, 6, 4))], "Zoë 'B,o' שרה", target=6)
    header, first, second = cells(pad)
    assert to_csv(add_up(pad)).startswith(b"\xef\xbb\xbfDeal,")
    assert header[:8] == [
        *("Deal", "Bidder", "Bid", "Partner", "Made", "Counted", "Zoë tricks", "'B,o' tricks")
    ]
    assert header[-1] == "שרה total"
    assert ",".join(first) == "1,Zoë,9,,no,yes,7,6,4,-9,6,4,-9,6,4"
    assert "|".join(second) == "2|'B,o'|1|שרה|yes|no|7|6|4|7|1|1|||"


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_no_name_starts_a_formula_whatever_separator_the_spreadsheet_expects(separator):
    chance = random.Random(1)
    pieces = [*'=+-@＝;,"\t\n ', "SUM(A1)", "x", "1"]
    for _ in range(300):
        names = [clean_name("".join(chance.choices(pieces, k=4)) + "x") for _ in range(4)]
        for row in cells(filled_pad([WORKED], names), separator):
            assert not [cell for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))]


def test_only_names_that_a_spreadsheet_would_misread_are_changed():
    plain = ["Mary-Jo", "O'Neil", "2Pac", "a+b", "🂡", 'Al "Ace", Jr']
    assert [as_text(name) for name in plain] == plain
    misread = ["=1+1", "@Bo", "-1", "007", "1/2"]
    assert [as_text(name) for name in misread] == [f"'{name}" for name in misread]
