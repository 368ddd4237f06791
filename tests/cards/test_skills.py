"""The marks in a card's text, which each game's file describes."""

from support import refusal

from deckcheck.cards.skills import skill_pieces
from deckcheck.cards.store.loading import store

LINE = "Owl's Eye |ACT| [CCS] Tap a <Red> card."


def pieces(game):
    return [(piece.kind, piece.words) for piece in skill_pieces(store().game(game), LINE) if piece.words.strip()]


def test_ciphers_marks():
    assert pieces("cipher") == [
        ("title", "Owl's Eye "),
        ("timing", "ACT"),
        ("kind", "CCS"),
        ("text", " Tap a "),
        ("symbol", "Red"),
        ("text", " card."),
    ]
    assert "".join(piece.written for piece in skill_pieces(store().game("cipher"), LINE)) == LINE


def test_another_game_has_none_of_them(woodland):
    assert pieces("woodland") == [("text", LINE)]


def test_a_bad_pattern_is_refused_with_its_line(woodland):
    with (woodland / "game.toml").open("a") as game:
        game.write("[skills]\nmarks = '('\n")
    assert "game.toml, line 28: not a regular expression" in refusal("rules", "woodland")
