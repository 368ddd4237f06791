"""`check --fix`: settling a deck's unknown cards with the user."""

from __future__ import annotations

from pathlib import Path

from deckcheck.cards.lookup import suggest
from deckcheck.cli.output import complain, say
from deckcheck.cli.prompts import pick_card
from deckcheck.decklists.deck import Deck
from deckcheck.decklists.editing import is_editable
from deckcheck.files.saving import locked
from deckcheck.findings import DeckcheckError, quoted
from deckcheck.rules.workbench import Workbench


def fix_unknown_cards(deck: Deck) -> int:
    """How many were settled. Each pick is saved at once, so stopping halfway loses none."""
    if not is_editable(deck):
        say(f"{deck.path}: only TOML and text files can be corrected here.")
        return 0
    fixed = left = 0
    try:
        bench = Workbench(deck, deck.game.default_format)
        while unknown := [entry for entry in bench.deck.entries if not entry.reference.known][left:]:
            entry = unknown[0]
            named = [deck.catalog.named(name) for remark in entry.reference.remarks for name in remark.cards]
            cards = list(filter(None, named)) or suggest(deck.catalog, entry.reference.text, 9)
            place = f"{deck.path}, line {entry.line}: {quoted(entry.reference.text)}"
            say(f"{place} is unknown." if cards else f"{place} is unknown, and nothing is like it.")
            if cards and (card := pick_card(deck.catalog, cards, "leaving it")):
                bench.replace(entry, card)
                with locked(Path(deck.path)):
                    bench.save()
                fixed += 1
            else:
                left += 1
    except DeckcheckError as error:
        complain(str(error))
        raise SystemExit(2) from None
    say(f"{deck.path}: {fixed} corrected, {left} left.", "")
    return fixed
