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


class InputWarning(UserWarning):
    """The input was accepted, but not quite as it was written."""
