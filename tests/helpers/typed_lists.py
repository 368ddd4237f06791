"""Writes known decks as players do, in four languages, and then spoils them."""

from typing import NamedTuple

from support import SAMPLES

import deckcheck
from deckcheck.deck.deck import Deck, Entry
from deckcheck.deck.leader import leader_role
from deckcheck.rules.judge_deck import judge
from deckcheck.rules.loading import load_format

COUNTS = {
    "en": ["{n} {card}", "{n}x {card}", "{card} x{n}", "{card} ({n})", "{n} copies of {card}", "{card} - {n}"],
    "fr": ["{n} × {card}", "{card} : {n}", "{n} exemplaires de {card}", "{card} ({n} ex.)", "{card}\t{n}"],
    "de": ["{n} Stück {card}", "{n}mal {card}", "{card} [{n}]", "{n}\t{card}", "{card} = {n}"],
    "ja": ["{card}×{n}", "{n}枚 {card}", "「{card}」{n}枚", "{n}枚:{card}", "{card}　ｘ{n}"],
}
BEFORE = {
    "en": [
        "My list",
        "Hi all,\n\nthis is what I am bringing.\n",
        "Player: Ann\nEvent: Winter Open 2026\n",
        "Ann 20:15",
    ],
    "fr": ["Bonjour,\n\nvoici mon deck :\n", "Nom du deck : Tempête\n", "Anne — 24/12/2026 20:15"],
    "de": ["Hallo,\n\nhier ist meine Liste.\n", "Deckname: Sturm\n", "Spieler: Anna\n"],
    "ja": ["こんにちは。\n", "デッキ名：あらし\n", "デッキレシピ\n"],
}
TOTAL = {"en": "Total: {} cards", "fr": "Total : {} cartes", "de": "Gesamt: {} Karten", "ja": "合計{}枚"}
AFTER = {"en": "Cheers,\nAnn", "fr": "Merci,\nAnne", "de": "Viele Grüße\nAnna", "ja": "よろしくお願いします。"}
ASIDE = {
    "en": ["Sideboard", "## Maybeboard", "Spares:", "// cut", "Things I tried:", "[Side deck]"],
    "fr": ["Réserve :", "Cartes de côté", "À tester :", "Mes essais :"],
    "de": ["Ersatzkarten:", "== Vielleicht ==", "Ausprobiert:"],
    "ja": ["サイド", "【入れ替え候補】", "予備カード：", "気になるもの："],
}
LEADER = {
    "en": ["MC: {card}", "{line} (MC)", "Main Character\n{card}\n"],
    "fr": ["Seigneur : {card}", "{line} (Lord)", "Personnage principal :\n{card}\n"],
    "de": ["Hauptcharakter: {card}", "{line} ★"],
    "ja": ["主人公：{card}", "{line}（主人公）", "【主人公】\n{card}\n"],
}
COST = {"en": "Cost {cost} ({n})", "fr": "Coût {cost} :", "de": "Kosten {cost}", "ja": "■{cost}コスト（{n}枚）"}
EACH = {"en": "{}-ofs:", "fr": "En {} exemplaires :", "de": "Je {}:", "ja": "各{}枚"}
MARKUP = ["{}", "{}", "{}", "- {}", "・{}", "**{}**", "> {}", "<li>{}</li>", "[*]{}", "  {}  "]
NOISE = [
    "!",
    "?",
    "...",
    "~",
    "+",
    "(?)",
    ":)",
    "→",
    "♪",
    "🙂",
    "\u200b",
    "#",
    "|",
    "()",
    "--",
    "%",
    "'",
    "。",
    "/",
    "=",
]
UNKNOWN_WORDS = ["zork", "Blargh", "trucmuche", "Dingsbums", "ほげ", "ピヨ", "(zork)", "- zork", "zork:", "[Blargh]"]


class Truth(NamedTuple):
    game: str
    leader: object
    rows: list
    unused_card: object
    verdict: str
    hash: str


def some_deck(rng):
    """A sample deck, half the time with one fault, so that both verdicts are one card away."""
    report = deckcheck.check_deck(deckcheck.load_deck(rng.choice(SAMPLES)))
    catalog, leader = report.document.catalog, report.leader
    counts, cards = report.document.deck.counts(), report.document.deck.cards()
    counts[leader.id] -= 1
    rows = [[copies, cards[card_id]] for card_id, copies in counts.items() if copies]
    rng.shuffle(rows)
    unused_card = rows[0][1]
    fault = rng.choice(["", "", "", "short", "extra", "leader"])
    if fault == "short":
        rows[0][0] -= 1
    elif fault == "extra":
        rows.append([rng.choice([1, 1, 4]), unused_card])
    elif fault == "leader" and leader_role(catalog).needs_mark:
        leader = next(card for copies, card in rows if card.number("cost") > 1 and copies < 4)
    rows = [row for row in rows if row[0]]
    entries = [
        Entry(leader, 1, leader, role="named"),
        *(Entry(card, n, catalog.as_listed(card, "")) for n, card in rows),
    ]
    deck = Deck(catalog, tuple(entries))
    return Truth(catalog.game.id, leader, rows, unused_card, judge(deck, load_format(catalog)).verdict, deck.hash)


def typed(rng, truth, catalog):
    return Typist(rng, truth, catalog).whole_list()


class Typist:
    """One player, with one language and one way to write a card."""

    def __init__(self, rng, truth, catalog):
        self.rng, self.truth, self.catalog = rng, truth, catalog
        self.language = rng.choice(list(COUNTS))
        self.count, self.markup = rng.choice(COUNTS[self.language]), rng.choice(MARKUP)
        self.naming = rng.choice(["name", "name", "own language", "code", "both", "set and number"])
        self.omits_one = truth.game == "blue-moon" or rng.random() < 0.1

    def whole_list(self):
        truth, language = self.truth, self.language
        leads = self.rng.choice(LEADER[language]) if truth.game == "cipher" else "{line}"
        layouts = [self.one_after_another] * 4 + [self.numbered, self.by_count]
        if truth.game == "cipher":
            layouts += [self.by_cost, self.by_cost, self.numbered_by_cost, self.with_codes_below]
        lines = [
            *self.sometimes(self.rng.choice(BEFORE[language])),
            leads.format(card=self.name(truth.leader), line=self.line(1, truth.leader)),
            *self.rng.choice(layouts)(),
            *self.sometimes("", TOTAL[language].format(1 + sum(copies for copies, _ in truth.rows))),
            *self.sometimes("", self.rng.choice(ASIDE[language]), self.markup.format(self.line(1, truth.unused_card))),
            *self.sometimes("", AFTER[language]),
        ]
        return "\n".join(lines) + "\n"

    def sometimes(self, *lines):
        return lines if self.rng.random() < 0.35 else ()

    def name(self, card):
        if self.naming == "own language":
            return self.catalog.names_by_language(card).get(self.language, card.name)
        if self.naming == "name" or not card.codes:
            return card.name
        if self.naming == "set and number" and self.truth.game == "cipher":
            return f"[{card.numbers[0].replace('-', ':')}] {card.name}"
        return card.codes[0] if self.naming == "code" else f"{card.name} ({card.codes[0]})"

    def line(self, copies, card):
        if copies == 1 and self.omits_one:
            return self.name(card)
        return self.count.format(n=copies, card=self.name(card))

    def one_after_another(self, rows=None):
        return [self.markup.format(self.line(*row)) for row in rows or self.truth.rows]

    def numbered(self, rows=None):
        return [f"{number}. {self.line(*row)}" for number, row in enumerate(rows or self.truth.rows, 1)]

    def by_cost(self, section=one_after_another):
        lines = []
        for cost in sorted({card.number("cost") for _, card in self.truth.rows}):
            rows = [row for row in self.truth.rows if row[1].number("cost") == cost]
            heading = COST[self.language].format(cost=cost, n=sum(copies for copies, _ in rows))
            lines += ["", heading, *section(self, rows)]
        return lines

    def numbered_by_cost(self):
        return self.by_cost(Typist.numbered)

    def by_count(self):
        lines = []
        for count in sorted({copies for copies, _ in self.truth.rows}, reverse=True):
            names = [self.markup.format(self.name(card)) for copies, card in self.truth.rows if copies == count]
            lines += ["", EACH[self.language].format(count), *names]
        return lines

    def with_codes_below(self):
        rows = self.truth.rows
        return [line for n, card in rows for line in (self.count.format(n=n, card=card.name), card.codes[0])]


def spoilt(rng, text):
    """The text with noise, a misspelling or an unknown word on one line. No digit is changed, nor a card's code."""
    lines = text.split("\n")
    place = rng.choice([place for place, line in enumerate(lines) if line.strip()])
    line = lines[place]
    letters = [at for at, char in enumerate(line) if char.isalpha() and not any(map(str.isdigit, line[at : at + 3]))]
    way = rng.choice(["noise", "word", "slip"] if letters else ["noise", "word"])
    if way == "slip":
        at = rng.choice(letters)
        swapped = (
            line[at + 1 : at + 2] + line[at]
            if line[at + 1 : at + 2].isalpha()
            else line[at] * 2 + line[at + 1 : at + 2]
        )
        lines[place] = line[:at] + rng.choice(
            [line[at + 1 :], line[at] + line[at:], "q" + line[at + 1 :], swapped + line[at + 2 :]]
        )
    else:
        added = rng.choice(NOISE if way == "noise" else UNKNOWN_WORDS)
        # A # opens a comment, which is no noise but the way to take the rest of a line out.
        gaps = [len(line)] if added == "#" else [0, len(line), *(at for at, char in enumerate(line) if char == " ")]
        at = rng.choice(gaps)
        lines[place] = f"{line[:at]} {added} {line[at:]}".strip()
    return "\n".join(lines)
