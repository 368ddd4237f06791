"""What must hold for any bytes. `python tests/helpers/fuzzing.py list FOLDER` tries it with atheris.

 The targets are `list`, `goal` and `code`. FOLDER keeps the inputs that reach new lines, and may start with real ones.
Add `-max_total_time=600` to stop after ten minutes.
"""

import sys
from contextlib import suppress
from string import ascii_lowercase, ascii_uppercase, digits

GAMES = ["cipher", "blue-moon", "art-of-war", "god-of-war", None]
SAMPLES = ["starter-s01", "ten-moons", "first-army", "kratos-illustration"]


def try_list(data):
    """It is refused, or every line is accounted for and the list can be judged. The first byte picks the game."""
    from deckcheck import DeckcheckError, check_deck
    from deckcheck.checking.wording.lines import line_readings
    from deckcheck.decklists.document import Source
    from deckcheck.decklists.load import parse_document
    from deckcheck.files.text import normalized, split_lines

    # A file with a NUL is refused before the reader sees it.
    text = data[1:].decode(errors="ignore").replace("\0", "")
    with suppress(DeckcheckError):
        deck = parse_document("a.txt", Source("text", text), GAMES[sum(data[:1]) % len(GAMES)])
        written = {number for number, line in enumerate(split_lines(text), 1) if normalized(line).strip()}
        assert written <= {number for number, _, _ in line_readings(deck)}
        assert all(entry.copies > 0 for entry in deck.deck.entries)
        report = check_deck(deck)
        assert report.to_json()["verdict"] != "legal" or not deck.deck.unread


def try_goal(data):
    """It is refused, or has a chance, and the opposite condition has the rest."""
    from deckcheck import DeckcheckError, load_deck
    from deckcheck.analysis.piles import pile_for
    from deckcheck.odds.counting import Budget
    from deckcheck.odds.deal import Settings
    from deckcheck.odds.goals import goal_for, split_goal

    text = data[1:].decode(errors="ignore")
    pile = pile_for(load_deck(SAMPLES[sum(data[:1]) % len(SAMPLES)]), None)
    with suppress(DeckcheckError):
        goal_for(pile, text, Settings())
        written = split_goal(text)
        assert written.floor is None or 0 <= written.floor <= 1
        # Without a mulligan, which would try for each side in turn.
        settings = written.applied_to(Settings(mulligans=0))
        sides = (f"({written.condition})", f"not ({written.condition})")
        assert sum(goal_for(pile, side, settings).chance(pile, Budget(20_000)) for side in sides) == 1


def try_code(data):
    """As a pasted message, and as the body of a code with a right checksum, which no fuzzer would come upon."""
    from deckcheck import DeckcheckError, check_deck
    from deckcheck.deck import share
    from deckcheck.decklists.load import parse_document, source_of

    value, letters = int.from_bytes(data + share._checksum(data)), ""
    while value:
        value, digit = divmod(value, 62)
        letters = (digits + ascii_uppercase + ascii_lowercase)[digit] + letters
    for text in (f"DC1{letters}", data.decode(errors="ignore")):
        with suppress(DeckcheckError):
            assert share.encode_share(share.decode_share(text)) == text
        with suppress(DeckcheckError):
            check_deck(parse_document("a.txt", source_of("a.txt", text.encode()))).to_json()


TARGETS = {"list": try_list, "goal": try_goal, "code": try_code}

if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["deckcheck"]):
        atheris.Setup([sys.argv[0], *sys.argv[2:]], TARGETS[sys.argv[1]])
        atheris.Fuzz()
