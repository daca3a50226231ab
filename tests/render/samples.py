"""Trees that are hard to draw."""

from treeviz import Document
from treeviz.tree.node import MAX, MIN, Node, leaf

TREE = "[[3, 5], [2, 9]]"  # 15 steps, of which the 12th is the cutoff
LABELS = [
    "</script><img src=x>",
    r"$x_1^2$ #%&~{} \end{frame}",
    '^^M "`|<-->',
    "中文 😀 Жук",
    "Ωμέγα ΣΔ café ß e\u0301",
    "${steps} $marks ]]>",
]
HOSTILE = Document(
    Node(MAX, tuple(Node(MIN, (leaf(1),), label=label) for label in LABELS), moves=tuple(LABELS))
)
