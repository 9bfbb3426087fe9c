"""An intrinsic checks nothing as it runs, so it must refuse bad sizes when it is compiled."""

from ctypes import c_float, c_int8, c_uint8
from typing import Annotated, Any

import numba
import numpy as np
import pytest

from lead.jit.bits import spread
from lead.jit.features import cross
from lead.jit.records import Record, overwrite, record
from lead.jit.vectors import add_rows, affine, dot, row


@record
class Arrays(Record):
    four: Annotated[Any, c_float * 4]
    six: Annotated[Any, c_float * 6]
    four_by_six: Annotated[Any, c_float * 6 * 4]
    six_by_four: Annotated[Any, c_float * 4 * 6]
    tables: Annotated[Any, c_float * 4 * 256 * 2]
    short_tables: Annotated[Any, c_float * 4 * 100 * 2]
    one_pick: Annotated[Any, c_uint8 * 1]
    two_picks: Annotated[Any, c_uint8 * 2]
    long_row: Annotated[Any, c_int8 * 65]


@record
class Other(Record):
    byte: Annotated[int, c_int8]


@pytest.mark.parametrize(
    ("function", "fault"),
    [
        (lambda a, _: affine(row(a.six), a.six_by_four, row(a.four)), "divides by 4"),
        (lambda a, _: affine(row(a.four), a.six_by_four, row(a.four)), "does not fit"),
        (lambda a, _: dot(row(a.four), row(a.six)), "one width"),
        (lambda a, _: add_rows(row(a.four), a.tables, a.one_pick, 0), "a byte for each table"),
        (lambda a, _: add_rows(row(a.four), a.short_tables, a.two_picks, 0), "256 rows"),
        (lambda a, _: add_rows(row(a.six), a.tables, a.two_picks, 0), "as wide as the vector"),
        (lambda a, _: row(a.two_picks), "float32"),
        (lambda a, _: spread(1, a.long_row, 0), "at most 64"),
        (lambda _, b: cross((b.byte, 16), (b.byte, 17)), "over a byte"),
        (lambda _, b: cross((1, b.byte)), "over a byte"),
        (lambda a, b: overwrite(a, b), "same class"),
    ],
)
def test_a_bad_size_is_refused_when_compiled(function, fault):
    with pytest.raises(numba.TypingError, match=fault):
        numba.njit(function)(Arrays(), Other())


def test_a_feature_keeps_each_value_within_its_range():
    feature = numba.njit(lambda first, second: cross((first, 16), (second, 16)))
    assert [feature(*pair) for pair in [(2, 3), (99, 99), (-5, 3), (2, 16)]] == [35, 255, 3, 47]


def test_a_layer_uses_every_row_of_its_matrix():
    arrays = Arrays()
    numbers = np.frombuffer(arrays, Arrays.dtype())[0]
    for name in "four", "six", "four_by_six":
        numbers[name][...] = np.random.default_rng(0).normal(size=numbers[name].shape)
    layer = numba.njit(lambda a: dot(affine(row(a.four), a.four_by_six, row(a.six)), row(a.six)))
    expected = (numbers["four"] @ numbers["four_by_six"] + numbers["six"]) @ numbers["six"]
    assert layer(arrays) == pytest.approx(expected, rel=1e-5)
