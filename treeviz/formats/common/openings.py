"""How Gambit's files begin. The readers of trees and of matrix games each point to the other's."""

EFG_OPENING = r"\s*+EFG\s+2\b"
NFG_OPENING = r"\s*+NFG\s+1\b"
