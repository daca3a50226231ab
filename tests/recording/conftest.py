import pytest

from treeviz.recording.recording import Recording
from treeviz.recording.running import Run
from treeviz.recording.terms import Hints


@pytest.fixture
def record(tmp_path):
    def record(text, functions=(), timeout=30, **hints):
        (tmp_path / "mine.py").write_text(text.lstrip("\n"), encoding="utf-8")
        return Recording.of(Run(tmp_path / "mine.py", functions, timeout=timeout), Hints(**hints))

    return record
