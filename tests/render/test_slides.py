import pytest

import treeviz
from tests.render.samples import HOSTILE, TREE
from treeviz.diagram.folding import Folding
from treeviz.diagram.slides import choose_steps, make_slides
from treeviz.render.overlays import overlay
from treeviz.search.requests import Event
from treeviz.tree.errors import LimitError

SEARCHES = {
    "small": lambda: treeviz.read(TREE),
    "long names": lambda: HOSTILE,
    "folded": lambda: treeviz.read(game="tictactoe"),
    "deep": lambda: treeviz.read("[" * 25 + "1" + ", 2]" * 25),
    "wide": lambda: treeviz.read(str([list(range(20, 0, -1))] * 16)),
}


@pytest.fixture(params=SEARCHES, scope="module")
def slides(request):
    trace = SEARCHES[request.param]().search()
    return make_slides(trace, sorted({*range(min(60, trace.steps)), trace.steps}), Folding())


def test_nothing_moves_and_everything_fits(slides):
    (page,) = {slide.page for slide in slides}
    places = {}
    for slide in slides:
        for figure in slide.scene.figures:
            place = figure.body.x, figure.body.y
            assert places.setdefault((figure.path, figure.siblings), place) == pytest.approx(place)
        assert all(page.holds(*mark.box[:2]) and page.holds(*mark.box[2:]) for mark in slide.marks())


def test_the_caption_is_the_narration_below_the_tree(slides):
    for slide in slides:
        assert " ".join(text.text for text in slide.caption[1:]) == str(slide.narration)
        assert slide.caption[0].box.top >= slide.scene.page.bottom


def test_overlays_add_up_to_each_slide(slides):
    shown = [[] for _ in slides]
    for part in overlay(slides):
        for run in (part.slides or f"1-{len(slides)}").split(","):
            ends = [int(end) for end in run.split("-")]
            for marks in shown[ends[0] - 1 : ends[-1]]:
                marks.append(part.mark)
    assert shown == [list(slide.marks()) for slide in slides]


def test_key_steps_are_the_ends_and_one_for_each_inner_node():
    trace = treeviz.read(TREE).search()
    events = [trace.frame(step).event for step in choose_steps(trace, None, None, True, 100)]
    assert events == [Event.START, Event.FINISH, Event.CUT, Event.FINISH]
    assert choose_steps(trace, 9, 14, True, 100) == [9, 12, 14]


def test_a_long_search_is_refused_and_its_key_steps_are_not():
    trace = treeviz.read(game="tictactoe").search()
    with pytest.raises(LimitError, match=r"limit.*range.*key steps"):
        choose_steps(trace, None, None, False, 1_000)
    assert 10 < len(choose_steps(trace, None, None, True, 1_000)) <= 200


def test_many_frames_of_a_large_picture_are_refused():
    trace = treeviz.read(str([[1] * 30] * 30), algorithm="minimax").search()
    with pytest.raises(LimitError, match="nodes drawn"):
        make_slides(trace, range(900), Folding(whole=True))
