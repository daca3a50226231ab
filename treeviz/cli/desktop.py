"""`treeviz-app [FILE...]`: the window reads the files itself, since no console would show an error."""

from pathlib import Path

from treeviz import gui


def main(words: list[str]) -> int:
    return gui.run(gui.Start(files=[Path(word) for word in words]))
