"""From bytes to text, in whichever encoding an editor, a shell or a spreadsheet chose."""

import codecs
import re

from treeviz.tree.errors import ReadError

_SAMPLE = 4096
_MARKS = {  # UTF-32's begins with UTF-16's, so it comes first
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_NOT_TEXT = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF8": "a GIF picture",
    b"%PDF": "a PDF file",
    b"PK\x03\x04": "a zip archive or an office document",
    b"\x1f\x8b": "a compressed file",
    b"{\\rtf": "a rich text file",
}


def decode(data: bytes, expected: str = "a tree in plain text") -> str:
    """`expected` is what the error for a binary file says that it should have been."""
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise ReadError(f"this is {what}, not {expected}")
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    encoding = encoding or _unmarked_utf16(data[:_SAMPLE])
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            name = encoding[:6].rstrip("-").upper()
            raise ReadError(f"the file is damaged or binary: it begins as {name} text, but is not") from error
        text = data.decode("cp1252", errors="replace")
    text = text.removesuffix("\x1a")  # the end-of-file mark that Windows' `copy` adds
    if re.search(r"[\x00-\x08\x0e-\x1a]", text[:_SAMPLE]):
        raise ReadError(f"this is a binary file, not {expected}")
    return text


def without_fence(text: str) -> str:
    """Blank out the Markdown fence around a pasted text, so that every line and column stays put."""
    opening = re.match(r"\s*+```[\w-]*+(?= *[\r\n])", text)
    if opening is None:
        return text
    return re.sub(r"\S", " ", opening[0]) + text[opening.end() :].rstrip().removesuffix("```")


def _unmarked_utf16(sample: bytes) -> str | None:
    """A tree is mostly ASCII, in which every other byte of UTF-16 is zero."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= len(sample) // 4:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"
