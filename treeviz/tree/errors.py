"""What treeviz raises, and warns of, when the input is at fault."""


class TreevizError(Exception):
    """A request that cannot be met. The message is written for the user."""


class ReadError(TreevizError):
    """A fault in a text. `line` and `column` count from 1; `length` is in characters."""

    def __init__(self, cause: str, line: int | None = None, column: int | None = None, length: int = 1):
        place = f"line {line}, column {column}: " if column else f"line {line}: " if line else ""
        super().__init__(place + cause)
        self.cause = cause
        self.line = line
        self.column = column
        self.length = length


class LimitError(TreevizError):
    """Input past one of the stated limits."""


class UntrustedGame(TreevizError):
    """A document refers to a Python file that the user has not named."""

    def __init__(self, path: str):
        super().__init__(f"this document needs the Python file {path}; to let it run, add --game {path}")
        self.path = path


class InputWarning(UserWarning):
    """The input was accepted, but not quite as it was written."""
