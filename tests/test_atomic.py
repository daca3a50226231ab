import errno
import os
import stat

import pytest

from treeviz.atomic import write_atomically
from treeviz.tree.errors import TreevizError

posix = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and named pipes")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "tree.txt").write_bytes(b"old")
    return tmp_path / "tree.txt"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_files_are_made_and_replaced_with_nothing_left_over(old, tmp_path):
    write_atomically(old, b"new")
    write_atomically(tmp_path / "other", b"made")
    assert contents(tmp_path) == {"tree.txt": b"new", "other": b"made"}


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space"), TreevizError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failure_midway_leaves_the_old_file(old, monkeypatch, failure, raised):
    def fail(_):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_atomically(old, b"new")
    assert contents(old.parent) == {"tree.txt": b"old"}


def test_a_read_only_file_is_kept(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # a real mode would not stop root
    with pytest.raises(TreevizError, match="read-only"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(TreevizError, match="nowhere does not exist"):
        write_atomically(tmp_path / "nowhere" / "tree.txt", b"new")


@posix
def test_a_link_and_the_mode_behind_it_survive(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", 0o640)


@posix
def test_a_pipe_is_written_through(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"new")
        assert reader.read() == b"new"
