"""Notices words which say that the payoffs are not what the row player wants to raise."""

import re

from treeviz.formats.common.messages import quoted, warn
from treeviz.formats.common.tokens import line_at

_ROW = r"(?:rows?(?:[ -]player)?|player (?:1|I|(?-i:A))|first player)"
_COLUMN = r"(?:col(?:umn)?s?(?:[ -]player)?|player (?:2|II|B)|second player)"
_GAIN = r"(?:pay-?offs?|gains?|winnings|profits?|utilit(?:y|ies))"
_LOSS = r"(?:loss(?:es)?|costs?)"
_SAYINGS = [
    rf"(?:{good}(?: matrix| are)? (?:to|of|for) (?:the )?{player}|{player}['’]s {good}"
    rf"|{player}[ :=(]++(?:(?:is|the|wants|tries|to) ){{0,3}}{role}imi[sz]\w++"
    rf"|{player}(?: is | ?[:=(] ?)(?-i:{role.upper()})"
    rf"|{role} (?:chooses|picks|plays|is) (?:the |a )?{player})"
    for good, player, role in ((_LOSS, _ROW, "min"), (_GAIN, _COLUMN, "max"))
]
_CORNER = r"min(?:imi[sz]er)?[ $]*+(?:\\backslash|\\|\}\{|/(?= ?\w++ ?[|,;&\t]))[ $]*+max\w*+"
_REVERSED = re.compile(
    rf"(?i)(?<![\\\w])(?:{'|'.join(_SAYINGS)}|{_ROW} pays|{_GAIN} (?:to|of|for) min|{_CORNER})\b"
)


def warn_if_reversed(text: str) -> None:
    if words := _REVERSED.search(text):
        cause = "may reverse the roles, but the payoffs are read as the row player’s, who maximizes"
        warn(f"{quoted(words[0])} {cause}", line_at(text, words.start()))
