"""Fuzzing and invariants. Set EXAMPLES for a longer run."""

from contextlib import suppress

import fuzzing
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import SAMPLES, deck_of, fired, held, run, sample_text, write

import deckcheck
from deckcheck import DeckcheckError
from deckcheck.building.convert import converted
from deckcheck.cards.catalog import Catalog
from deckcheck.cards.query.parser import parse_filter
from deckcheck.cards.store.loading import store
from deckcheck.checking.wording.lines import line_readings
from deckcheck.deck.leader import marked_leader
from deckcheck.deck.references import reference_to
from deckcheck.decklists.document import Source, document_of
from deckcheck.decklists.editing import edits
from deckcheck.decklists.filetypes.text import TextReader
from deckcheck.files.text import normalized, split_lines

GAMES = ["cipher", "blue-moon", "art-of-war", "god-of-war"]
LIST_PARTS = [
    *["Cain, Red Knight", "Marth", "B01-003", "b1-8HN", "Vulca 07", "Blaze", "Inferno", "King", "Archers", "Melee 2"],
    *["MC", "Leader", "Total", "Game", "Format", "Sideboard", "Cost", "Qty", "Card", "cipher", "Nobody", "計", "枚"],
    *[
        "4",
        "1",
        "0",
        "-3",
        "2.5",
        "x",
        "×",
        "４",
        "٣",
        "²",
        "1.",
        "★",
        "#",
        "//",
        "(",
        ")",
        "[",
        "]",
        '"',
        "-",
        "*",
        "|",
    ],
    *[" ", " ", " ", "\n", "\n", "\n", "\r", "\t", ",", ", ", ";", ":", ": ", "\ufeff", "\x1b", "\u2028"],
]
QUERY_PARTS = [
    *["cost", "unit", "name", "code", "red", "Marth", "Cain, Red Knight", "B01-003", "@leader", "X", "1", "-1", "٣"],
    *[
        "and",
        "or",
        "not",
        "sum(",
        "distinct(",
        "[cost=1]",
        "[",
        "]",
        "(",
        ")",
        "=",
        ":",
        ">=",
        "!=",
        "-",
        ",",
        '"',
        "'",
    ],
    *[" ", " ", " ", "\\", "\n"],
]


def soup(parts, most=25):
    return st.lists(st.sampled_from(parts) | st.text(max_size=2), max_size=most).map("".join)


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(soup(LIST_PARTS + list("=<>{}&'"), 2)) + text[start + draw(st.integers(0, 12)) :]
    return text


@st.composite
def rows(draw):
    """A sample deck's (copies, name) with a few changes, so that all the verdicts occur."""
    deck = deckcheck.load_deck(draw(st.sampled_from(SAMPLES)))
    cards = [(copies, name) for name, copies in held(deck).items()]
    for _ in range(draw(st.integers(0, 2))):
        other = draw(st.sampled_from([*(card.name for card in deck.catalog.cards), "Nobody"]))
        place = draw(st.integers(0, len(cards) - 1))
        cards[place : place + draw(st.integers(0, 1))] = [(draw(st.integers(1, 5)), other)]
    return deck.game.id, cards


def as_text(cards):
    return "".join(f"{copies}x {name}\n" for copies, name in cards)


@pytest.mark.sweep
@pytest.mark.parametrize("extension", ["txt", "csv", "toml", "dek", "fe0d"])
@given(data=st.data())
def test_readers_raise_only_the_projects_error(extension, data):
    sample = run("convert", write("s.txt", "MC: B01-003\n2 B01-008"), "-", "--to", extension).stdout
    content = data.draw(soup(LIST_PARTS) | damaged(sample) | st.binary(max_size=40))
    assert run("check", write(f"a.{extension}", content), "-v").exit_code in (1, 2, 3)


@given(
    damaged(
        'game = "cipher"\nextends = "standard"\nbanned = ["B01-008"]\n'
        '[rules.a]\nkind = "sum"\nfield = "cost"\nof = "color:red"\nmax = 3\n'
    )
)
def test_formats_raise_only_the_projects_error(text):
    assert run("check", "starter-s01", "--format", write("f.toml", text)).exit_code in (1, 2)


@given(soup(QUERY_PARTS, 12))
@example("cost=1")
def test_a_filter_is_refused_or_its_opposite_takes_the_other_cards(text):
    catalog = store().catalog("cipher")
    with suppress(DeckcheckError):
        own, opposite = parse_filter(text, catalog), parse_filter(f"-({text})", catalog)
        expected = [{True: False, False: True, None: None}[own.matches(card)] for card in catalog.cards]
        assert [opposite.matches(card) for card in catalog.cards] == expected


@given(soup(QUERY_PARTS, 12))
@example("Marth")
def test_a_lookup_gives_different_cards_and_a_shorter_one_gives_the_first_of_them(text):
    found = [(card["game"], card["id"]) for card in deckcheck.find_cards(text)]
    assert len(set(found)) == len(found)
    assert [(card["game"], card["id"]) for card in deckcheck.find_cards(text, limit=2)] == found[:2]


@given(st.integers(0, 3), soup([*QUERY_PARTS, " by turn 2", " by draw ", " at 50%", " at ", "%"], 12))
@example(0, "[cost=1]>=2 by turn 2 at 50%")
def test_a_goal_is_refused_or_its_opposite_has_the_rest_of_the_chance(sample, text):
    fuzzing.try_goal(bytes([sample]) + text.encode())


@given(st.integers(0, 4), soup(LIST_PARTS, 40))
@example(4, "Hero: Kratos\n\0\x1a\n4 B02")
def test_a_list_of_any_game_or_none_is_refused_or_judged(game, text):
    fuzzing.try_list(bytes([game]) + text.encode())


@given(st.binary(max_size=40))
def test_a_share_code_is_refused_or_is_the_only_code_of_its_deck(data):
    fuzzing.try_code(data)


@given(soup(LIST_PARTS, 40), st.sampled_from(GAMES))
def test_every_line_that_is_not_blank_is_accounted_for(text, game):
    text = f"Game: {game}\n{text}"
    with suppress(DeckcheckError):
        accounted = [number for number, _, _ in line_readings(deck_of(text))]
        assert set(accounted) >= {
            number for number, line in enumerate(split_lines(text), 1) if normalized(line).strip()
        }


@given(rows(), st.sampled_from(["toml", "text", "csv", "tsv"]), st.text(max_size=20), st.text(max_size=20))
@example(("art-of-war", [(1, "King")]), "text", "\0", "")
def test_writing_then_reading_keeps_the_hash(deck_rows, file_type, name, notes):
    deck = deck_of(as_text(deck_rows[1]), deck_rows[0])
    deck = deck._replace(name=name, notes=notes)
    copy = converted(deck, file_type, "copy").document
    reread = deckcheck.load_deck(write(f"copy.{file_type}", copy.source.data))
    assert (reread.hash, held(reread)) == (deck.hash, held(deck))


@given(rows(), st.randoms())
def test_reordering_and_splitting_lines_changes_nothing(deck_rows, rng):
    game, cards = deck_rows
    split = [(part, name) for copies, name in cards for part in ([copies] if rng.random() < 0.5 else [1] * copies)]
    rng.shuffle(split)
    before, after = (deckcheck.check_deck(deck_of(as_text(each), game)) for each in (cards, split))
    assert (before.verdict, before.hash, sorted(fired(before), key=str)) == (
        after.verdict,
        after.hash,
        sorted(fired(after), key=str),
    )


@pytest.mark.sweep
@given(rows(), st.data())
def test_hiding_cards_can_only_make_a_verdict_unverified(deck_rows, data):
    game, cards = deck_rows
    # Blue Moon lists usually have no counts.
    text = as_text(cards) if data.draw(st.booleans()) else "".join(f"{name}\n" * copies for copies, name in cards)
    whole = store().catalog(game)
    hidden = data.draw(st.sets(st.sampled_from([name for _, name in cards]), min_size=1))
    # Where no card has that name, "1 King" is a heading.
    hidden -= {whole.game.leader_word}
    catalog = Catalog(whole.game, [card for card in whole.cards if card.name not in hidden], partial=True)
    deck = document_of("deck.txt", Source("text", text), catalog, TextReader(text, "deck.txt", 1000).read(catalog))
    assert deckcheck.check_deck(deck).verdict in (deckcheck.check_deck(deck_of(text, game)).verdict, "unverified")


@pytest.mark.sweep
@given(st.sampled_from(SAMPLES), st.sampled_from(["text", "toml"]), st.data())
def test_any_edits_give_the_deck_intended(sample, file_type, data):
    deck = converted(deck_of(sample_text(sample)), file_type, "deck").document
    counts = deck.deck.counts()
    for _ in range(4):
        card, step = data.draw(st.sampled_from(deck.catalog.cards[:40])), data.draw(st.sampled_from("+-*"))
        if step == "+":
            deck = edits.with_added(deck, reference_to(card), 2)
            counts[card.id] += 2
        elif step == "-" and counts[card.id]:
            deck = edits.with_removed(deck, card, counts.pop(card.id))
        elif step == "*":
            deck = edits.with_leader(deck, reference_to(card))
            counts[card.id] = max(counts[card.id], 1)
            assert marked_leader(deck.deck) is card
    assert deck_of(deck.source.text, file_type=file_type).deck.counts() == counts
