"""Lists in many layouts get the right verdict or a question, and never a wrong verdict."""

import random
import re
from collections import Counter
from functools import cache
from unittest.mock import ANY

import pytest
from support import ROOT, checked, deck_of, fired, run, sample_text, write
from typed_lists import some_deck, spoilt, typed

import deckcheck
from deckcheck.analysis.piles import pile_for
from deckcheck.cards.store.loading import store
from deckcheck.decklists.assembly import all_reading_choices, assemble


def ascii_words(layout):
    return "_".join(re.findall(r"[A-Za-z0-9]+", layout.replace("\\n", " ").replace("\\t", " ")))[:50]


REFUSALS = {"negative": "a count cannot be negative", "no-format": "format"}
ROWS = (ROOT / "tests/fixtures/layouts.txt").read_text(encoding="utf-8").splitlines()
LAYOUTS = [
    pytest.param(*row.split(maxsplit=3), id=f"{ascii_words(row.split(maxsplit=3)[3])}-line{number}")
    for number, row in enumerate(ROWS, 1)
    if not row.startswith("#")
]
ABSENT_FROM_CIPHER = [
    "Effie, Army of One",
    "Emma, Finally a Dragon!",
    "Ross, His Father's Son",
    "紅のメイド ヒノカ",
    "Wrys, Healing Curate (1)",
]


@cache
def pieces():
    def bare(name, *changes):
        lines = sample_text(name, *changes).splitlines()
        return "\n".join(line for line in lines if line and not line.startswith(("#", "Game:", "Format:")))

    s49 = bare("starter-s01", ("Main Character: Marth, Altean Prince\n", ""))
    s01 = s49.replace("1 Marth, Altean Prince", "2 Marth, Altean Prince")
    box = "\n".join(line.removeprefix("Leader: ").removeprefix("1 ") for line in bare("box-vulca").splitlines())
    s46 = s01.replace("4 Marth, Star and Savior\n", "")
    return {"@S01": s01, "@S46": s46, "@S49": s49, "@V30": box.replace("Blaze\n", ""), "@V": box}


def outcome(layout):
    text = layout.removeprefix("CSV ").replace("\\n", "\n").replace("\\t", "\t")
    for name, piece in pieces().items():
        text = text.replace(name, piece)
    try:
        report = deckcheck.check_deck(deck_of(text, file_type="csv" if layout.startswith("CSV ") else "text"))
    except deckcheck.DeckcheckError as error:
        return "refused", next((kind for kind, words in REFUSALS.items() if words in error.cause), error.cause)
    return report.verdict, report.total


@pytest.mark.usefixtures("full")
@pytest.mark.parametrize(("verdict", "total", "sureness", "layout"), LAYOUTS)
def test_a_layout(verdict, total, sureness, layout):
    assert outcome(layout) in right_outcomes(verdict, total, sureness, may_ask=sureness == "or-ask")


@pytest.mark.parametrize(("verdict", "total", "sureness", "layout"), LAYOUTS)
def test_a_layout_with_the_built_in_cards_alone(verdict, total, sureness, layout):
    assert outcome(layout) in right_outcomes(verdict, total, sureness, may_ask=True)


def right_outcomes(verdict, total, sureness, may_ask):
    """The verdicts, each with its total, that a row allows."""
    if verdict == "refused":
        return [(verdict, sureness)]
    outcomes = [(verdict, ANY if (verdict, sureness) == ("illegal", "or-ask") else int(total))]
    return [*outcomes, ("unverified", ANY)] if may_ask else outcomes


@pytest.fixture(params=["built in", pytest.param("complete", marks=pytest.mark.shared)])
def lists(request):
    """Seeded lists of known decks: the truth, the list as typed, and some spoilt copies."""
    if request.param == "complete":
        request.getfixturevalue("full")
    made = []
    for seed in range(60):
        rng = random.Random(f"{request.param} {seed}")
        truth = some_deck(rng)
        text = typed(rng, truth, store().catalog(truth.game))
        made.append((truth, text, [spoilt(rng, text) for _ in range(5)]))
    return made


@pytest.mark.sweep
def test_spoiling_a_line_never_turns_a_verdict_round(lists):
    verdicts = set()
    for truth, text, spoilt_texts in lists:
        for each in (text, *spoilt_texts):
            verdict = checked(each, truth.game).verdict
            assert verdict in (truth.verdict, "unverified"), each
            verdicts.add(verdict)
    assert verdicts == {"legal", "illegal", "unverified"}


@pytest.mark.sweep
def test_nearly_every_unspoilt_list_gets_its_verdict(lists):
    assert sum(checked(text).verdict == truth.verdict for truth, text, _ in lists) >= 0.85 * len(lists)


@pytest.mark.sweep
def test_a_legal_list_has_the_true_decks_hash(lists):
    """Or, where it warns of two readings that are both legal, one of them has."""
    for truth, text, spoilt_texts in lists:
        for report in (checked(each, truth.game) for each in (text, *spoilt_texts)):
            if report.verdict == "legal" and report.hash != truth.hash:
                document = report.document
                assert ("two-readings", None, None) in fired(report, "warning"), document.source
                decks = (
                    assemble(document.catalog, document.lines, picks) for picks in all_reading_choices(document.lines)
                )
                assert truth.hash in {deck.hash for deck in decks}, document.source


@pytest.mark.sweep
def test_check_and_odds_see_the_same_pile_and_leader(lists):
    dealt = 0
    for truth, text, spoilt_texts in lists:
        for report in (checked(each, truth.game) for each in (text, *spoilt_texts)):
            deck = report.document.deck
            try:
                pile = pile_for(report.document)
            except deckcheck.DeckcheckError:
                assert report.verdict != "legal" or len(report.possible_leaders) > 1, report.document.source
                continue
            cards = Counter(row.card.id for row in pile.rows for _ in range(row.copies))
            if report.leader:
                assert pile.leader is report.leader
                assert cards + Counter([report.leader.id]) == deck.counts()
                dealt += 1
            assert not deck.may_hold_more and not cards - deck.counts()
    assert dealt > len(lists)


@pytest.mark.usefixtures("full")
def test_fourteen_unclear_lines_take_at_most_seventy():
    units = list(dict.fromkeys(card.values("unit")[0] for card in store().catalog("cipher").cards))[:14]
    for line in ("4 {}", "{} and a few more", "3 {}, the Old Title", "{} x2 or x3"):
        done = run("check", write("a.txt", "Game: cipher\n" + "\n".join(map(line.format, units))))
        assert done.exit_code in (1, 3)
        assert 14 <= len(done.stdout.splitlines()) <= 70, done.stdout


@pytest.mark.parametrize(
    ("sample", "short", "name"),
    [
        *(("starter-s01", ("3 Abel", "2 Abel"), name) for name in ABSENT_FROM_CIPHER),
        *(("box-vulca", ("1 Blaze\n", ""), name) for name in ("Cool Cat", "Shaman of the Deeds to Come")),
    ],
)
def test_a_card_that_is_not_installed_is_no_heading_or_frame(sample, short, name):
    lines = sample_text(sample, short).splitlines()[1:]
    for place in (1, 6, len(lines)):
        for gap in ([], [""]):
            text = "\n".join([*lines[:place], *gap, name, *gap, *lines[place:]])
            assert checked(text).verdict == "unverified", text


@pytest.mark.parametrize("title", ["My fire deck", "Vulca"])
def test_a_title_may_be_made_of_the_games_own_words(title):
    report = checked(f"{title}\n\n{pieces()['@V']}")
    assert (report.verdict, report.document.name) == ("legal", title)
