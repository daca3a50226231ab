"""The options of the search, as choices for the menus and the toolbar."""

from PySide6.QtWidgets import QWidget

from treeviz.gui.document.controller import Controller
from treeviz.gui.widgets.actions import Choice, Command, choice
from treeviz.search.options import ALGORITHM_NAMES, CONVENTION_NAMES, ORDER_NAMES, Algorithm
from treeviz.tree.node import Node, payoffs_in


def search_options(window: QWidget, controller: Controller) -> dict[str, Command | Choice]:
    space = controller.workspace

    def switch(text: str, option: str) -> Command:
        def is_on() -> bool:
            return bool(getattr(space.trace.options, option))

        return Command(
            text,
            lambda: controller.set_options(f"Change of {text.replace('&', '')}", **{option: not is_on()}),
            enabled=lambda: not space.document.options.why_not(option),
            checked=is_on,
        )

    def has_payoffs() -> bool:
        return isinstance(source := space.document.source, Node) and bool(payoffs_in(source))

    def ask_for_numbers() -> None:
        from treeviz.gui.dialogs.engine import EngineDialog

        EngineDialog(window, controller).open()

    return {
        "table": switch("&Transposition Table", "table"),
        "deepen": switch("&Iterative Deepening", "deepen"),
        "engine": Command("Depth, &Budget, Bounds and Playouts…", ask_for_numbers),
        "algorithm": choice(
            "&Algorithm",
            ALGORITHM_NAMES,
            lambda: space.document.options.algorithm,
            lambda algorithm: controller.set_options("Change of Algorithm", algorithm=algorithm),
            possible=lambda algorithm: algorithm is Algorithm.MAXN or not has_payoffs(),
        ),
        "convention": choice(
            "Con&vention",
            CONVENTION_NAMES,
            lambda: space.document.options.convention,
            lambda convention: controller.set_options("Change of Convention", convention=convention),
            lambda: space.trace.algorithm.prunes,
        ),
        "order": choice(
            "Or&der of Moves",
            ORDER_NAMES,
            lambda: space.trace.options.order,
            lambda order: controller.set_options("Change of Order", order=order),
            possible=lambda order: not space.document.options._replace(order=order).why_not("order"),
        ),
    }
