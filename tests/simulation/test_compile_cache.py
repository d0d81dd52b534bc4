"""A compile cache that is damaged, stale or cannot be written costs a compile and no more."""

import errno
from pathlib import Path

import pytest

from blackjack.simulation.kernel import jit


def double(number):
    return 2 * number


def compiles():
    """Whether a first call, as in a new process, had to compile."""
    notices = []
    with jit.on_first_compile(lambda: notices.append(True)):
        assert jit.entry(double)(21) == 42
    return bool(notices)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return lambda: [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: saved[:-100],
        lambda saved: b"",
        lambda saved: saved[:900] + b"??" + saved[902:],
    ],
    ids=["truncated", "empty", "overwritten"],
)
def test_a_damaged_cache_is_compiled_again_and_mended(damage, files):
    assert compiles() and not compiles()
    (file,) = files()
    file.write_bytes(damage(file.read_bytes()))
    assert compiles() and not compiles()


def test_a_full_disk_leaves_nothing_behind(files, monkeypatch):
    write = Path.write_bytes

    def fill_up(path, contents):
        write(path, contents[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert compiles() and compiles() and not files()


def test_a_folder_that_is_lost_meanwhile_is_done_without(files, tmp_path):
    function = jit.entry(double)
    (tmp_path / "cache").rename(tmp_path / "elsewhere")
    (tmp_path / "cache").write_text("not a folder")
    assert function(21) == 42


def test_a_change_to_any_of_the_kernels_files_is_noticed(files, tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "_SOURCES", [tmp_path / "rounds.py"])
    (tmp_path / "rounds.py").write_text("before")
    assert compiles() and not compiles()
    (tmp_path / "rounds.py").write_text("after")
    assert compiles() and len(files()) == 1
