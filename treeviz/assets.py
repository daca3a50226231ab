"""Access to the files in `resources/`, wherever the package is installed."""

from importlib.resources import files


def read_text(name: str) -> str:
    return files("treeviz.resources").joinpath(name).read_text("utf-8")
