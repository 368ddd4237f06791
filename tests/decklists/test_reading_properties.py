"""What holds of every list that the typist writes. Set LISTS for a longer run."""

import json
import os
import random
import re
from collections import Counter

import pytest
from support import checked, deck_of
from typed_lists import Typist, some_deck, spoilt, typed

from deckcheck import DeckcheckError
from deckcheck.cards.store.loading import store
from deckcheck.deck.references import reference_to
from deckcheck.decklists.assembly import decks_by_reading
from deckcheck.decklists.editing import edits
from deckcheck.decklists.text import filters
from deckcheck.decklists.text.totals import sums_in

LISTS = int(os.environ.get("LISTS", "40"))
NONSENSE = ["zorkle", "Blarghum", "trucmuche", "Dingsbums", "ほげほげ", "ピヨピヨ"]
SENTENCES = ["Zorkle blargh the wumpus again.", "le trucmuche est bidulé", "Dingsbums quasselt!", "ほげがぴよです。"]
HEADINGS = ["Zorkles", "Trucmuches :", "== Dingsbums ==", "【ほげ】", "## Blargh wumpus", "Zorkles (3)", "// bidules"]
REMARKS = [" (zorkle)", " - trucmuche bidule", " [Dingsbums]", "　ほげ", " <- blargh", ", zorkle", " zorkle!"]
LABELLED = ["{} {}", "({}: {})", "{}{}"]


@pytest.fixture(params=["built in", pytest.param("complete", marks=pytest.mark.shared)])
def lists(request):
    """Seeded lists of known decks, each with its random source, its truth and its lines."""
    if request.param == "complete":
        request.getfixturevalue("full")
    made = []
    for seed in range(LISTS):
        rng = random.Random(f"properties {request.param} {seed}")
        truth = some_deck(rng)
        made.append((rng, truth, typed(rng, truth, store().catalog(truth.game)).splitlines()))
    return made


def with_line(lines, index, line):
    return "\n".join([*lines[:index], line, *lines[index + 1 :]])


@pytest.mark.sweep
def test_a_nonsense_word_is_quoted_and_never_turns_a_verdict_round(lists):
    for rng, truth, lines in lists:
        # A comment is the way to have words passed over in silence.
        written = [index for index, line in enumerate(lines) if not line.startswith(("#", "//"))]
        for index in rng.sample(written, 4):
            word, words = rng.choice(NONSENSE), lines[index].split(" ")
            words.insert(rng.randint(0, len(words)), word)
            text = with_line(lines, index, " ".join(words))
            report = checked(text, truth.game)
            assert report.verdict in (truth.verdict, "unverified"), text
            assert word in json.dumps(report.to_json(), ensure_ascii=False), text


def test_unknown_words_never_make_a_legal_deck_illegal(lists):
    legal = [(rng, truth, lines) for rng, truth, lines in lists if truth.verdict == "legal"]
    assert legal
    for rng, truth, lines in legal:
        first, second, third = rng.sample(range(len(lines)), 3)
        for text in (
            with_line(lines, first, f"{lines[first]}\n{rng.choice(SENTENCES)}"),
            with_line(lines, second, f"{rng.choice(HEADINGS)}\n{lines[second]}"),
            with_line(lines, third, lines[third] + rng.choice(REMARKS)),
        ):
            assert checked(text, truth.game).verdict != "illegal", text


def bare_list(rng):
    """A legal deck's lines with no total, in one of the typist's ways, and the typist."""
    while (truth := some_deck(rng)).verdict != "legal":
        pass
    typist = Typist(rng, truth, store().catalog(truth.game))
    return truth, typist, [f"{store().catalog(truth.game).game.leader_word}: {truth.leader.name}"]


@pytest.mark.sweep
def test_a_nonsense_remark_or_heading_leaves_no_list_legal_unless_a_total_vouches(lists):
    vouched = 0
    for rng, _, _ in lists:
        truth, typist, top = bare_list(rng)
        lines, place = typist.one_after_another(), rng.randrange(1, len(truth.rows))
        remarked = typist.markup.format(typist.line(*truth.rows[place]) + rng.choice(REMARKS))
        heading = rng.choice([each for each in HEADINGS if not each.startswith("//")])
        total = 1 + sum(copies for copies, _ in truth.rows)
        for changed in ([*lines[:place], remarked, *lines[place + 1 :]], [*lines[:place], heading, *lines[place:]]):
            text = "\n".join([*top, *changed])
            assert checked(text, truth.game).verdict == "unverified", text
            assert checked(f"{text}\nTotal: {total + 3}", truth.game).verdict == "unverified", text
            with_total = checked(f"{text}\nTotal: {total}", truth.game)
            assert with_total.verdict != "illegal", text
            vouched += with_total.verdict == "legal" and with_total.hash == truth.hash
    assert vouched > len(lists)


def own_figures(game, card):
    """Each of the card's numbers, bare and under each label of its field."""
    for field in filter(game.is_number, game.fields):
        for value in card.values(field) or ():
            yield from (f"{value}", f"({value})", f"[{value}]", f"- {value}", f"/ {value}", f"{field} {value}")
            yield from (form.format(label, value) for label in game.fields[field].labels for form in LABELLED)
    for number in card.numbers:
        digits = re.search(r"\d*$", number)[0]
        yield from (digits, f"({digits})", f"#{digits}", f"No. {digits}", f"- {digits}")


@pytest.mark.sweep
def test_a_cards_own_figures_never_make_a_legal_list_illegal(lists):
    verdicts = Counter()
    for rng, _, _ in lists:
        truth, typist, top = bare_list(rng)
        game = typist.catalog.game
        for share in (0.1, 0.5, 1):
            seed, lines = rng.random(), []
            for copies, card in truth.rows:
                figures = list(own_figures(game, card)) if rng.random() < share else []
                # The same seed gives most lines the same field and form, as one player would.
                figure = random.Random(seed).choice(figures) if figures else ""
                lines.append(f"{typist.line(copies, card)} {figure}")
            text = "\n".join([*top, *lines])
            verdicts[verdict := checked(text, truth.game).verdict] += 1
            assert verdict != "illegal", text
    assert verdicts["legal"] > len(lists)


def verdicts_of(texts):
    return [checked(text, game).verdict for text, game in texts]


@pytest.fixture
def texts(lists):
    whole = [(rng, "\n".join(lines), truth.game) for rng, truth, lines in lists]
    return [(spoilt(rng, text) if rng.random() < 0.5 else text, game) for rng, text, game in whole]


@pytest.mark.sweep
def test_with_one_filter_off_verdicts_move_only_to_unverified(texts, monkeypatch):
    every_filter, verdicts, moved = filters.FILTERS, verdicts_of(texts), 0
    for off in every_filter:
        monkeypatch.setattr(filters, "FILTERS", [filter_ for filter_ in every_filter if filter_ is not off])
        for (text, _), before, after in zip(texts, verdicts, verdicts_of(texts), strict=True):
            assert after in (before, "unverified"), f"without {off.name}:\n{text}"
            moved += after != before
    assert moved


def test_the_order_of_the_filters_changes_nothing(texts, monkeypatch):
    def readings():
        return [[(line.readings, line.remote) for line in deck_of(text, game).lines] for text, game in texts]

    usual = readings()
    for order in (filters.FILTERS[::-1], random.Random(1).sample(filters.FILTERS, len(filters.FILTERS))):
        monkeypatch.setattr(filters, "FILTERS", order)
        assert readings() == usual


@pytest.mark.sweep
def test_an_edit_gives_the_old_deck_and_what_was_asked(lists):
    made = refused = 0
    for rng, truth, lines in lists:
        document = deck_of("\n".join(lines), truth.game)
        for _ in range(4):
            try:
                edited, card, change = some_edit(rng, document)
            except DeckcheckError:
                refused += 1
                continue
            reread, made = deck_of(edited.source.text, truth.game), made + 1
            context = f"{change:+} {card.name}\n{document.source.text}\n\n{edited.source.text}"
            assert reread.deck.counts() == changed(document.deck, card, change), context
            expected = [changed(deck, card, change) for deck in decks_by_reading(document.catalog, document.lines)]
            for deck in decks_by_reading(reread.catalog, reread.lines):
                assert any(deck.counts() == counts for counts in expected) or change < 0, context
            assert has_right_totals(reread) or not has_right_totals(document), context
            document = reread
    assert refused < made / 10


def some_edit(rng, document):
    held = [entry.card for entry in document.deck.entries if entry.card.is_known and not entry.role]
    if held and rng.random() < 0.4:
        card = rng.choice(held)
        copies = rng.randint(1, document.deck.counts()[card.id])
        return edits.with_removed(document, card, copies), card, -copies
    card, copies = rng.choice(held if held and rng.random() < 0.4 else document.catalog.cards), rng.randint(1, 3)
    return edits.with_added(document, reference_to(card, card.name), copies), card, copies


def changed(deck, card, change):
    counts = Counter(deck.counts())
    counts[card.id] += change
    return +counts


def has_right_totals(document):
    return all(total.is_right for total in sums_in(document.lines, document.deck))
