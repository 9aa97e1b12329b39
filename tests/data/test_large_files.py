"""Limits, memory and progress."""

import tracemalloc
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from logreg import InputError, progress, read_table


def file_of(rows):
    return b"a,b,site,y\n" + b"1.25,33.125,north,0\n2.5,,west,1\n" * (rows // 2)


@contextmanager
def memory():
    used = SimpleNamespace()
    tracemalloc.start()
    try:
        yield used
        used.peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "large.csv"
    path.write_bytes(file_of(300_000))
    with memory() as used, pytest.raises(InputError, match="limit of 4 MB"):
        read_table(path, max_bytes=4 * 2**20)
    assert used.peak < 2**20
    with pytest.raises(InputError, match="limit of 4 MB"):
        read_table(path.read_bytes(), max_bytes=4 * 2**20)


def test_one_long_cell_does_not_widen_every_row():
    file = file_of(20_000) + b"1,2," + b"x" * 200_000 + b",1\n"
    read_table(file_of(10))
    with memory() as used:
        assert read_table(file).receipt.rows == 20_001
    assert used.peak < 30 * len(file)


def test_progress_rises_within_each_stage():
    stages = {}
    with progress.listening(lambda stage, share: stages.setdefault(stage, []).append(share)):
        read_table(file_of(40_000))
    assert list(stages) == ["Checking rows", "Reading numbers", "Reading text"]
    for shares in stages.values():
        assert shares == sorted(shares)
        assert 0 <= shares[0] < 0.5 < shares[-1] <= 1


def test_a_cell_of_several_lines_may_cross_any_block():
    table = read_table(b"n,note\n" + b'1,"a, ""b""\n2,c\nd"\n3,e\n' * 7000)
    assert table.cells() == [["1", 'a, "b"\n2,c\nd'], ["3", "e"]] * 7000
