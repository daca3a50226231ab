from hypothesis import given

from tests.strategies import any_trees, options
from treeviz.search.requests import Event
from treeviz.search.trace import Trace


@given(any_trees(), options())
def test_the_code_is_that_of_the_search_and_the_lit_line_that_of_the_step(root, options):
    trace = Trace(root, options)
    assert not any(line.lit for line in trace.algorithm.pseudocode(trace.frame(0)))
    for step in range(1, trace.steps + 1):
        frame = trace.frame(step)
        lines, kind = trace.algorithm.pseudocode(frame), frame.place.node.kind
        code = "\n".join(line.text for line in lines)
        lit = "\n".join(line.text for line in lines if line.lit)
        expected = {
            Event.ENTER: f"{kind}_value(",
            Event.READ: "return its value",
            Event.TAKE: "v + p·w" if kind == "chance" else f"v ← {kind}(v, w)",
            Event.CUT: "if α > β" if options.convention == "strict" else "if α ≥ β",
            Event.FINISH: "return",
        }
        assert expected[frame.event] in lit
        assert ("α" in code) == (options.algorithm == "alphabeta")
        assert ("return v" in code) == (options.convention != "fail-hard")
        if frame.event is Event.FINISH and lit.endswith(("α", "β")):
            now = frame.variables
            assert frame.place.visit.value == {"α": now.alpha, "β": now.beta}[lit[-1]]
