"""Comparing each line of a script with the printed Japanese line, or with the English one where that is lacking.

Each side is boiled down to marks, such as "number 20" or "once". They must be the same on both.
"""

import csv
import re
import unicodedata
from collections import defaultdict
from functools import cache

from support import SHARED

from deckcheck.games.cipher.skills.library import text_of, written_out
from deckcheck.games.cipher.skills.selectors import SYMBOLS

DRAFTS = SHARED / "data/cipher/skill-drafts.tsv"
ICONS = {
    "光の剣": "Red", "聖痕": "Blue", "白夜": "White", "暗夜": "Black", "メダリオン": "Green", "神器": "Purple",
    "聖戦旗": "Yellow", "男": "Male", "女": "Female", "剣": "Sword", "槍": "Lance", "斧": "Axe", "弓": "Bow",
    "魔法": "Tome", "杖": "Staff", "暗器": "Knife", "拳": "Brawl", "牙": "Fang", "竜石": "Dragonstone",
    "アーマー": "Armored", "獣馬": "Beast", "飛行": "Flier", "竜": "Dragon", "幻影": "Mirage", "魔物": "Monster",
}  # fmt: skip
# A mark, and what gives it in Japanese, in English and in a script.
PHRASES = {
    "once": (r"\[1ターンに1回\]", r"(?i)\[once per turn\]", r"\bonce\b|unlimited\("),
    "other": (r"(?<!このユニットか)他の|他に|このユニット以外", r"\b(an)?other\b", r"\bother\b|- self\b"),
    "until turn": (r"(?<!のターン)(?<!の)ターン終了まで", r"(?i)until the end of (the|this) turn", r"until turn"),
    "until battle": (r"戦闘終了まで", r"(?i)until the end of (the|this) (combat|battle)", r"(?<!\}) until battle"),
    "until next_turn": (r"次の相手のターン", r"(?i)opponent.s next turn", r"until next_turn"),
    "class changed": (r"\[CCS\]|クラスチェンジして", r"\[CCS\]|(?i:class changed)", r"class_changed[\],]"),
    "activated": (r"\[起\]", r"\|ACT\|", r"(^|& |\{ |#\w+ )act\b"),
}
_JAPANESE, _ENGLISH, _SCRIPT = range(3)
# Words of a script that stand for what the card spells out. "name" is the card's own unit.
IMPLIED = {
    r"many_of_name": {"name", "number 2", "number 5"},
    r"critical_step|evade_step|critical_with": {"name"},
    r"\+1 per attack|critical_times|emblem_twice": {"number 2"},
    r"\} until battle": {"until battle"},
}
# A skill that a card gives by its name alone, and what tells printings apart.
_UNSAID = r"\{ #(vs_fliers|ferry) [^{}]*\}|(?<=many_of_name), no_symbol.*"


def plain(text):
    return unicodedata.normalize("NFKC", text).replace(" ", "")


@cache
def japanese_lines():
    lines = defaultdict(list)
    with open(DRAFTS, encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            lines[row["number"]].append(row["japanese"])
    return lines


@cache
def units_by_japanese_name(catalog):
    units = defaultdict(set)
    for card in catalog.cards:
        words = catalog.names_by_language(card)["ja"].split()
        for name in {plain(words[-1]), plain("".join(words[-2:]))}:
            units[name].add(card.values("unit")[0])
    return units


@cache
def _name_mark(unit, catalog):
    """The same for all the English names of one Japanese name."""
    return "name " + min(min(units) for units in ({unit}, *units_by_japanese_name(catalog).values()) if unit in units)


def _phrases(text, language):
    return {mark for mark, patterns in PHRASES.items() if re.search(patterns[language], text)}


def _numbers(text):
    """Without 0 and 1, which both languages often leave to a word."""
    spans = (range(int(low), int(high) + 1) for low, high in re.findall(r"(?<![+\d])(\d)-(\d)(?!\d)", text))
    numbers = {*map(int, re.findall(r"\d+", text)), *(each for span in spans for each in span)}
    return {f"number {number}" for number in numbers - {0, 1}}


def japanese_marks(line, catalog):
    text = plain(line)
    # Without the skill's name, and the reminders in brackets.
    text = re.sub(r"\([^()]*(?:(?:\([^()]*\))[^()]*)*。\)", "", text[max(text.find("["), 0) :])
    names = re.findall("『(.*?)』", text)
    text = re.sub("『.*?』", "", text)
    units = units_by_japanese_name(catalog)
    marks = {_name_mark(min(units[name]), catalog) for name in names if name in units}
    marks |= {f"symbol {ICONS[icon]}" for icon in re.findall(r"\[(.*?)\]", text) if icon in ICONS}
    return marks | _numbers(text) | _phrases(text, _JAPANESE)


def english_marks(line, catalog):
    keywords = re.match(r"(\[\w+\] *)*", line)[0]
    text = keywords + re.sub(r" \(.{25,}\)$", "", line[max(line.find("|"), 0) :])
    units = {unit for card in catalog.cards for unit in card.values("unit")}
    marks = {_name_mark(name, catalog) for name in re.findall('"(.*?)"', text) if name in units}
    marks |= {f"symbol {symbol}" for symbol in re.findall("<(.*?)>", text) if symbol in SYMBOLS - {"Brown"}}
    return marks | _numbers(re.sub('".*?"', "", text)) | _phrases(text, _ENGLISH)


def script_marks(line, catalog):
    script = re.sub(_UNSAID, "", written_out(line))
    marks = {_name_mark(name, catalog) for name in re.findall('"(.*?)"', script)}
    script = re.sub(r'".*?"|[BSP]\d\d-\d{3}', "", script)
    # The Japanese list has lost the icon for Brown.
    marks |= {f"symbol {word}" for word in re.findall(r"(?<!#)\b[A-Z]\w+", script) if word in SYMBOLS - {"Brown"}}
    return marks | _numbers(re.sub(r"#\w+", "", script)) | _phrases(script, _SCRIPT)


def differences(catalog, number, script):
    """Each as the line's number, and a mark that the script lacks (-) or that only it has (+).

    Where the Japanese has other lines than the English, the whole card is compared, as line 0.
    """
    card = catalog.numbered(number[:7])
    numbers = card.numbers if number.startswith(card.id) else [number]
    japanese = next(filter(None, map(japanese_lines().get, numbers)), None)
    printed = [japanese_marks(line, catalog) for line in japanese or ()]
    printed = printed or [english_marks(line, catalog) for line in text_of(card, number)]
    written = [script_marks(line, catalog) if line not in ("", "fact") else None for line in script]
    if len(printed) == len(written):
        pairs = enumerate(zip(printed, written, strict=True), 1)
    else:
        pairs = [] if "" in script else [(0, (set().union(*printed), set().union(*filter(None, written))))]
    return [
        (line, f"{'-' if mark in wanted else '+'}{mark}")
        for line, (wanted, found) in pairs
        if found is not None
        for mark in sorted((wanted ^ found) - (wanted & _implied(card, script[line - 1 : line] or script, catalog)))
    ]


def _implied(card, lines, catalog):
    marks = {mark for words, marks in IMPLIED.items() if re.search(words, " ".join(lines)) for mark in marks}
    return {_name_mark(card.values("unit")[0], catalog) if mark == "name" else mark for mark in marks}
