"""The manual's links lead somewhere, and its commands mean the same in every shell."""

import re
from pathlib import Path

import pytest

from treeviz.cli import COMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# Words that sh, cmd.exe and PowerShell all hand over as they stand, or without their double quotes.
PORTABLE = re.compile(r"""(?:(?:[-\w.,:=/]+|"[^"$%`!\\]*")(?: |$))+""")


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def commands_in(text):
    """Those that are meant to be typed: a synopsis has brackets or capitals for its parts."""
    lines = re.findall(r"^ +(?:\$ )?((?:uv run )?treeviz .*?)(?:  +.*)?$", text, re.MULTILINE)
    return [line for line in lines if not re.search(r" (\[|SOURCE|FOLDER|PROGRAM)", line)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_commands(page):
    text = page.read_text("utf-8")
    for file, anchor in re.findall(r"\]\(([-\w./]*)#?([-\w]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"
    assert not [command for command in commands_in(text) if not PORTABLE.fullmatch(command)]


@pytest.mark.parametrize("words", [[], *([command] for command in COMMANDS)], ids=" ".join)
def test_the_examples_of_each_help(words, capsys):
    main([*words, "--help"])
    commands = commands_in(capsys.readouterr().out.partition("examples:")[2])
    assert commands and all(map(PORTABLE.fullmatch, commands))


def test_the_readme_leads_to_every_page():
    assert all(f"(docs/{page.name})" in PAGES[0].read_text("utf-8") for page in PAGES[1:])
