"""Pressing keys in the builder, and reading its screen."""

import asyncio

from textual.events import Key
from textual.geometry import Region

import deckcheck
from deckcheck.building.workbench import Workbench
from deckcheck.tui.builder.app import Builder


def drive(path, script, size=(80, 24), **options):
    async def session():
        app = Builder(Workbench(deckcheck.load_deck(path)), **options)
        async with app.run_test(size=size) as pilot:

            async def keys(*presses):
                """All at once, as from a fast typist. Text is typed, and a tuple holds the names of keys."""
                for press in presses:
                    for key in press:
                        app.post_message(Key(key, key if len(key) == 1 else None))
                await pilot.pause()
                await pilot.pause()

            await keys()
            await script(app, keys)
        return app

    return asyncio.run(session())


def shown(app, name):
    """What is on the screen of this part."""
    widget = app.query_one(f"#{name}")
    return "\n".join(line.text.rstrip() for line in widget.render_lines(Region(0, 0, *widget.outer_size))).strip()
