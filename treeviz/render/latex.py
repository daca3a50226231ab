"""Any text as LaTeX that pdflatex sets with its basic fonts and no package but TikZ."""

import re
import unicodedata
from itertools import groupby

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma sigma "
    "tau upsilon varphi chi psi omega"
)
_MATH = {chr(code): name if name == "o" else f"\\{name}" for code, name in enumerate(_GREEK.split(), 0x3B1)}
_MATH |= {letter: _MATH[letter.lower()].replace("var", "").title() for letter in "ΓΔΘΛΞΠΣΥΦΨΩ"}
_SIGNS = r"\leq \geq \infty - \cdot \times \approx \to \gets \neq \pm \div \mu {}^\circ < > | \$ \backslash"
_MATH |= dict(zip("≤≥∞−·×≈→←≠±÷µ°<>|$\\", _SIGNS.split(), strict=True))
_MATH |= {"{": r"\{", "}": r"\}", "♠": r"\spadesuit", "♣": r"\clubsuit", "♥": r"\heartsuit"}
_MATH |= {"♦": r"\diamondsuit", "↑": r"\uparrow", "£": r"\mathsterling"}

# Braces keep quotes and dashes from being joined into other characters.
_TEXT = {sign: f"\\{sign}" for sign in "&%#_"} | {"~": r"\~{}", "^": r"\^{}", "`": "{`}", '"': "{''}"}
_TEXT |= {"…": r"\ldots{}", "–": "{--}", "—": "{---}", "“": "{``}", "”": "{''}", "‘": "{`}", "’": "{'}"}
_TEXT |= {"\u2003": r"\quad{}", "\xa0": "~", "¿": "{?`}", "¡": "{!`}"}
_LETTERS = "ss ae AE oe OE o O l L i"
_TEXT |= {letter: f"{{\\{name}}}" for letter, name in zip("ßæÆœŒøØłŁı", _LETTERS.split(), strict=True)}
_TEXT |= dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True))
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_SCRIPTS = {"<sub>": r"\textsubscript", "<super>": r"\textsuperscript"}


def escape(text: str) -> str:
    """A character that the fonts lack becomes a box that holds its Unicode number."""
    pieces = re.split("-(?=-)", unicodedata.normalize("NFC", text))  # or two hyphens would be a dash
    return "-{}".join(map(_piece, pieces))


def _piece(text: str) -> str:
    """A run of subscripts or superscripts, as in `a₁₂`, is set as one."""
    return "".join(
        f"{script}{{{escape(unicodedata.normalize('NFKC', ''.join(run)))}}}"
        if script
        else "".join(map(_character, run))
        for script, run in groupby(text, _script)
    )


def _script(character: str) -> str | None:
    return _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0])


def _character(character: str) -> str:
    if character in _MATH:
        return f"${_MATH[character]}$"
    if character in _TEXT:
        return _TEXT[character]
    if " " <= character <= "~":
        return character
    apart = unicodedata.normalize("NFD", character)
    base, accents = apart[0], apart[1:]
    if accents and base.isascii() and base.isalpha() and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{base}}}"
    if accents and base.isalpha() and (base.isascii() or base in _MATH or base in _TEXT):
        return _character(base)
    if unicodedata.category(character) in ("Mn", "Cf"):
        return ""
    number = f"{ord(character):04X}"
    return rf"\resizebox{{.85em}}{{!}}{{\fbox{{\shortstack{{{number[:-2]}\\{number[-2:]}}}}}}}"
