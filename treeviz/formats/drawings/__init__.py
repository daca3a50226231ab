"""Trees that are drawn in text, and the patterns that recognise them before a reader is imported."""

_END = r"[ \t\xa0]*+(?:\r\n?|\n)"
_TITLES = rf"(?:[^\r\n]{{0,20000}}+{_END}){{0,100}}?"
_COMMENTS = r"(?=(?:\s*+(?:[#%;*]|/[/*])[^\r\n]*+)++\s*+\Z)"
# Where a text also holds the tree as code, the drawing only illustrates that.
_NO_CODE = (
    r"(?!(?s:.*?)(?<![^\r\n])(?:\w*+\[[^\]\r\n]*+\]\s*+\Z|[ \t]*+(?:(?:def|class|import|return) "
    r"|\w*+(?:[\[{]\s*+\w*+[\[{]|\(\s*+\()|[\w \[\]]++= ?(?!(?i:min|max)\b)[\w.]*+[\[({]"
    r"(?![^\d\[\](){\r\n]*+[\])]|-?\d++[\])]))))"
)
_MARGIN = r"(?:[^\r\n\"#%;/╱／┌╭]|(?<=\d)[/%]){0,20000}+"
_FORK = r"(?:[/╱／][ \t\xa0\w.|│-]*+[\\╲＼]|[┌╭]─++(?:┬─++)*+[┴┼])"
_STEM = rf" *+(?:_++\|_|[|│]{_END} *+[+.]--++[+.])"
_TWIG = (
    r"(?:[├└╰┣┗][─━]*+[┬>►▶]?|[|+`\\]--++>?|[|+`]- |\|_++)[ \xa0]*+-?[\w(\[*∞−+.](?<!-[+.])[^|│\r\n]*+(?!\S)"
)

_BULLET = r"[-*+•◦▪][ \t]++"
_STEP = r"(?:(?:\t|[ \xa0]{2})[ \t\xa0]*+|[ \xa0](?=[^\W\d]|[-*+] ))"  # one space may only align numbers
# One node's caption: its brackets close, and it lists no children, as `a: b c` does.
_NODE = (
    r"(?![ \t\xa0])(?:[^\t\r\n()\[\]{},;\"#=:>]|\([^()\r\n]*+\)|\[[^\[\]\r\n]*+\]"
    r"|[:=](?! *+[\w.-]++[ ,]++[-\w]))++"
    rf"(?:#[^\r\n]*+)?(?:(?:{_END})++|\Z)"
)
_LEAF = (
    rf"(?:{_BULLET})?+\**+(?:[^\W\d]\d*+ |[^\W\d][^\r\n:=→(\[]*+[:=→] ?|[^\r\n(\[]*+[(\[](?:\w++ ?[:=] ?)?)?"
    r"\**+[-+−]?(?:[\d.∞][\d./]*+|inf)\**+[)\]]? *+(?:[\r\n#(←]|(?<=\)): -?\d|\Z)"
)
_PLAYER = rf"(?:{_BULLET})?+(?i:max|min)"
_ROW = rf"{_PLAYER}:?{_END}{_STEP}{_PLAYER}(?:[\s:→]|->)++(?:{_BULLET})?+\[?-?[\d.]++[, ]++-?\d"
_INDENTED = (
    rf"([ \t\xa0]*+){_NODE}\1({_STEP})(?:{_NODE}\1\2){{1,50}}?(?:{_STEP}|\2)"
    rf"|([ \t]*+)(?:{_BULLET}{_NODE}\3{_STEP}{_BULLET}"
    rf"|(?i:(?:\w++ ?\()?m(?:in|ax))\)?:?{_END}\3(?:{_STEP}|{_BULLET}))"
)
_COMMENTED = rf"{_COMMENTS}{_TITLES}[ \t]*+(?:#++|//++|[%;*]++)"

MERMAID = rf"{_TITLES}[ \t]*+(?:graph|flowchart)(?:[ \t]++(?:T[DB]|BT|LR|RL)[\s;]|{_END}[^\r\n]*?-->)"
SLASHES = rf"(?=(?:{_COMMENTED}|{_TITLES})(?:{_MARGIN}{_FORK}|{_STEM})){_NO_CODE}"
OUTLINE = (
    rf"(?=(?:{_COMMENTED}|{_TITLES})[ \t\xa0│]*+{_TWIG}"
    rf"|{_TITLES}(?>{_INDENTED})(?:{_NODE}[ \t\xa0]++){{0,100}}?{_LEAF}|{_TITLES}{_ROW}){_NO_CODE}"
)
