"""Times whole commands."""

import os
import subprocess
from time import perf_counter
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def run(command, folder):
    """With bytecode cached under `folder`, as it is for anything installed. Child processes count."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": f"{folder}/bytecode", "PYTHONDONTWRITEBYTECODE": ""}
    start = perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    complaints = process.stderr.read().decode()
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, complaints
    return Cost(perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def least(commands, runs, folder):
    """The commands take turns, so that a busy moment is not charged to one of them."""
    rounds = [[run(command, folder) for command in commands] for _ in range(runs)]
    return [Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]
