"""Runs Graphviz in a process of its own: it holds the GIL while it works, and prints warnings."""

import shutil
import sys

from treeviz.tree.errors import TreevizError

_BUNDLED = """
import sys, pygraphviz
graph = pygraphviz.AGraph().from_string(sys.stdin.buffer.read())
graph.has_layout = True
sys.stdout.buffer.write(graph.draw(format=sys.argv[1]))
"""


def run(source: bytes, output: str) -> bytes:
    """Draw DOT as `svg`, `pdf` or `png`: with pygraphviz's Graphviz or, failing that, the system's."""
    import subprocess

    # -P, or a student's own random.py in the current folder would be imported.
    commands = [[sys.executable, "-P", "-c", _BUNDLED, output]]
    if system := shutil.which("dot"):
        commands.append([system, f"-T{output}"])
    no_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    causes = []
    for command in commands:
        try:
            result = subprocess.run(command, input=source, capture_output=True, creationflags=no_console)
        except OSError as error:
            causes.append(str(error))
            continue
        if result.returncode == 0 and result.stdout:
            return result.stdout
        complaints = result.stderr.decode(errors="replace").strip().splitlines()
        causes.append(complaints[-1] if complaints else f"it ended with status {result.returncode}")
    advice = "export a .dot file instead" if system else "install Graphviz, or export a .dot file instead"
    raise TreevizError(f"Graphviz could not draw the {output.upper()} ({causes[0]}); {advice}")
