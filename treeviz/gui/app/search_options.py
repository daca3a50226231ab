"""The options of the search, as choices for the menus and the toolbar."""

from treeviz.gui.document.controller import Controller
from treeviz.gui.widgets.actions import Choice, choice
from treeviz.search.options import ALGORITHM_NAMES, CONVENTION_NAMES, ORDER_NAMES


def search_options(controller: Controller) -> dict[str, Choice]:
    space = controller.workspace
    return {
        "algorithm": choice(
            "&Algorithm",
            ALGORITHM_NAMES,
            lambda: space.document.options.algorithm,
            lambda algorithm: controller.set_options("Change of Algorithm", algorithm=algorithm),
        ),
        "convention": choice(
            "Con&vention",
            CONVENTION_NAMES,
            lambda: space.document.options.convention,
            lambda convention: controller.set_options("Change of Convention", convention=convention),
            lambda: space.document.options.prunes,
        ),
        "order": choice(
            "Or&der of Moves",
            ORDER_NAMES,
            lambda: space.document.options.order,
            lambda order: controller.set_options("Change of Order", order=order),
        ),
    }
