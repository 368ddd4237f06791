"""Writes known decks as players do, in four languages, and then spoils them."""

from typing import NamedTuple

from support import SAMPLES

import deckcheck
from deckcheck.deck.deck import Deck, Entry
from deckcheck.deck.leader_role import leader_role
from deckcheck.rules.judging import judge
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
    language = rng.choice(list(COUNTS))
    count, markup = rng.choice(COUNTS[language]), rng.choice(MARKUP)
    naming = rng.choice(["name", "name", "own language", "code", "both"])
    omits_one = truth.game == "blue-moon" or rng.random() < 0.1

    def name(card):
        if naming == "own language":
            return catalog.names_by_language(card).get(language, card.name)
        code = "".join(card.codes[:1])
        return card.name if naming == "name" or not code else code if naming == "code" else f"{card.name} ({code})"

    def line(copies, card):
        return name(card) if copies == 1 and omits_one else count.format(n=copies, card=name(card))

    def sometimes(*parts):
        return list(parts) if rng.random() < 0.35 else []

    leads = rng.choice(LEADER[language]) if truth.game == "cipher" else "{line}"
    lines = [
        *sometimes(rng.choice(BEFORE[language])),
        leads.format(card=name(truth.leader), line=line(1, truth.leader)),
    ]
    by_cost = truth.game == "cipher" and rng.random() < 0.4
    for cost in sorted({card.number("cost") for _, card in truth.rows}) if by_cost else [None]:
        own = [row for row in truth.rows if not by_cost or row[1].number("cost") == cost]
        lines += ["", COST[language].format(cost=cost, n=sum(n for n, _ in own))] if by_cost else []
        lines += [markup.format(line(*row)) for row in own]
    lines += sometimes("", TOTAL[language].format(1 + sum(n for n, _ in truth.rows)))
    lines += sometimes("", rng.choice(ASIDE[language]), markup.format(line(1, truth.unused_card)))
    lines += sometimes("", AFTER[language])
    return "\n".join(lines) + "\n"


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
