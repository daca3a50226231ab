"""What the tests of the editor share."""

from treeviz.formats import bracket


def edit(launch, source="[[3, 5], [2, 9]]"):
    app = launch(source)
    app.press("Ctrl+E")
    return app


def text(app):
    return bracket.write(app.space.document.source, width=200)
