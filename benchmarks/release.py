"""Whole commands beside the first release: `uv run python benchmarks/release.py`, in a clone."""

import subprocess
import sys
import tempfile
from pathlib import Path

import trees
from commands import least, run
from table import Table

FIRST_RELEASE = "61adc77"
START = "import sys; sys.path.insert(0, {!r}); from treeviz.cli import main; sys.exit(main())"
CHECKERS = ["solve", "--game", "checkers", "--depth"]


def treeviz_at(folder):
    return [sys.executable, "-c", START.format(str(folder))]


def first_release(clone, folder):
    archive = Path(folder, "release.tar")
    subprocess.run(["git", "-C", clone, "archive", "-o", archive, FIRST_RELEASE, "treeviz"], check=True)
    subprocess.run(["tar", "-xf", archive, "-C", folder], check=True)
    return treeviz_at(folder)


def main():
    table, clone = Table(), Path(__file__).parents[1]
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = treeviz_at(clone), first_release(clone, folder)

        def beside_the_release(title, words, budget):
            now, then = least([[*ours, *words], [*theirs, *words]], 5, folder)
            table.row(
                f"{title}: {now.cpu:.2f} s, the release {then.cpu:.2f} s", now.cpu / then.cpu, budget, "×"
            )

        def narrating(outcomes):
            (path := Path(folder, f"{outcomes}.txt")).write_text("chance" + trees.uniform(outcomes, 1))
            return [*ours, "solve", path, "--steps"]

        beside_the_release("checkers, 8 plies", [*CHECKERS, "8"], 0.25)
        deep = run([*ours, *CHECKERS, "12", "--json"], folder)
        table.row(f"checkers, 12 plies, solved and counted in {deep.cpu:.1f} s", deep.megabytes, 500, "MB")
        (leaves := Path(folder, "leaves.txt")).write_text(trees.uniform(10, 5))
        beside_the_release("100,000 leaves by minimax", ["solve", leaves, "--algorithm", "minimax"], 1.5)
        few, many = least([narrating(10_000), narrating(40_000)], 3, folder)
        title = f"--steps: 40,000 outcomes {many.cpu:.2f} s, 10,000 {few.cpu:.2f} s"
        table.row(title, many.cpu / few.cpu, 4.8, "×")
    return table.status()


if __name__ == "__main__":
    sys.exit(main())
