"""From a line of a card's text to a skill. A line is understood whole, or it is not played."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from deckcheck.cards.names import name_key
from deckcheck.games.cipher.skills.kinds import (
    ANY_COLOR,
    COLORLESS,
    MANY,
    Bonus,
    Condition,
    Counted,
    Description,
    Effect,
    Emblem,
    Role,
    Skill,
)


class _NotUnderstoodError(Exception):
    pass


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_LONGEST_LINE = 400
_SUPPORT = _pattern(r"\|(?P<when>ATK|DEF|ATK/DEF) SUPP\| ?(?P<name>[^:|]+?)(?: Emblem)?: (?P<body>.+)")
_CONSTANT = _pattern(
    r"(?:\[(?:(?P<changed>CCS)|LvS(?P<stack>\d))\] ?)?[^|\[\]]*\|CONT\| ?(?P<body>[^|()]+?(?:\((?:fe)?male\)[^|()]+?)*)"
    r"\.?(?: ?\(\[(?:CCS|LvS\d)\][^()]*\)\.?)?"
)
_BY_THE_RULES = _pattern(
    r"[^|]*\|SPEC\| ?(?:this card (?:cannot|is unable to) be placed in the bond area"
    r'|treat this card as if it\'?s unit name is also "[^"]+")\.?'
)
_BONUS = _pattern(
    r"(?:during your (?P<foes>opponent's )?turn, ?)?(?P<ifs>if .+, ?)?"
    r"(?:this (?:unit|card)s?|(?P<to>your main character|allied .+|(?:all )?(?P<others>other )?.*allies.*))"
    r" gains? \+(?P<attack>\d+) attack(?: (?:per|for each) (?P<per>.+?)(?: you have)?)?"
)
_NUMBER = r"(?:(?P<none>no)|(?P<number>\d+) or (?:more|(?P<fewer>fewer|less|lower)))"
_THIS = r"this (?:unit|card) (?:is )?(?:being )?"
_CONDITIONS: dict[re.Pattern[str], Counted] = {
    _pattern(pattern): counted  # type: ignore[misc]
    for pattern, counted in (
        (rf"{_THIS}attacking(?P<of>.*)", "target"),
        (rf"{_THIS}attacked(?: by(?P<of>.+))?", "attacker"),
        (rf"{_THIS}(?:in combat with|battling)(?P<of>.+)", "foe"),
        (rf"(?:{_THIS}supported by|the card supporting this unit is)(?P<of>.+)", "supporter"),
        (rf"{_THIS}(?P<of>in the \w+ line)", "itself"),
        (rf"you have {_NUMBER} face-up(?P<of>.*) bond cards?", "face-up bonds"),
        (rf"you have {_NUMBER}(?P<of>.*) bond cards?", "bonds"),
        (rf"you have {_NUMBER} cards in your hand", "hand"),
        (rf"your opponent has {_NUMBER} cards in their hand", "opponent's hand"),
        (rf"you have {_NUMBER} orbs", "orbs"),
        (r"you have fewer orbs than your opponent", "fewer orbs than the opponent"),
        (
            r"there are more allies than enemies|the number of allies exceeds the number of enemies",
            "more allies than enemies",
        ),
        (
            r"(?P<none>you have no other allies aside from|the only units you have are)"
            r" this unit and your main character",
            "other allies but the main character",
        ),
        (rf"(?:you have|there (?:is|are)) {_NUMBER} other(?P<of>.*\ballies\b.*)", "other allies"),
        (rf"(?:you have|there (?:is|are)) {_NUMBER}(?P<of>.*\ballies\b.*)", "allies"),
        (rf"there (?:is|are) {_NUMBER}(?P<of>.*\benemies\b.*)", "enemies"),
        (r'you have(?P<of>(?=.*\ball(?:y|ied)\b).*".*)', "allies"),
    )
}
_BOTH_ALLIES = _pattern(r'you have (?:both )?(?:an )?allied (?P<first>"[^"]+") and (?P<second>"[^"]+")')
_ROLES: dict[str, Role] = {
    "non-main character": "not main",
    "main character": "main",
    "in the front line": "front",
    "in the back line": "back",
    "who has class changed": "class changed",
}
_PART = _pattern(
    r'"(?P<name>[^"]+)"|(?P<lacks>non-|not )?<(?P<symbol>\w+)>'
    r"|with a deployment cost of (?P<cost>\d)(?: or (?P<bound>higher|lower))?"
    rf"|(?P<role>{'|'.join(_ROLES)})"
    r"|(?P<colorless>symbol-less|does not have a <color>)|(?P<colored>(?:with|has) a symbol)"
)
_FILLERS = _pattern(r"(?:[ ,]|\b(?:an?|or|is|who|your|opponent's|enemy|enemies|ally|allies|allied|units?|cards?)\b)*")
# `<Red> <Sword>` asks for both.
_TWO_AT_ONCE = re.compile(r"> ?(?:non-)?<")

_IN_THIS_COMBAT = "until the end of this combat, "
_AT_THE_END = "at the end of this combat, "
_FIGHTER = r"(?:your )?(?P<unit>.*?) ?(?:attacking |defending |combat )?unit(?P<more> with a symbol)?"
_A_CARD = "choose 1 card from your hand,? and "
_INSTEAD = r" instead of sending (?:it )?to the retreat area"
_IF_THE_UNIT = _pattern(
    r"(?:if (?:your|the) (?:attacking unit|defending unit|unit in combat)(?! is destroyed) (?P<unit>[^,]+), )?"
    r"(?P<rest>.+?)\.?"
)
_EFFECTS: dict[re.Pattern[str], Effect] = {
    _pattern(pattern): effect  # type: ignore[misc]
    for pattern, effect in (
        (rf"{_IN_THIS_COMBAT}{_FIGHTER} gains \+(?P<amount>\d+) attack", "bonus"),
        (rf"{_IN_THIS_COMBAT}the number of orbs (?:that )?{_FIGHTER}'s attack will destroy becomes 2", "two orbs"),
        (rf"{_IN_THIS_COMBAT}your opponent's attacking unit cannot critical hit", "no critical"),
        (rf"{_IN_THIS_COMBAT}non-main character defending units cannot evade", "no evade"),
        (rf"{_IN_THIS_COMBAT}any support skills that your opponent's [\w ]+ unable to come into effect", "seal"),
        (r"choose 1 ally,? other than your attacking unit\. you may move that ally", "move an ally"),
        (r"you may choose one ally that is not the attacking unit, and move it", "move an ally"),
        (
            r"choose 1 enemy,? (?:other than|besides) [\w' ]+ defending unit[.,]"
            r"(?: and)? you may move [\w ]{4,10}",
            "move an enemy",
        ),
        (rf"{_AT_THE_END}you may move your attacking unit", "move afterwards"),
        (rf"draw 1 card\. {_A_CARD}send it to the retreat area", "draw and discard"),
        (rf"draw 1 card\. if you do, {_A_CARD}place it on top of your deck", "draw and put back"),
        (r"choose 1 card from your hand[.,](?: and)? you may place (?:it|that card) in your bond area", "bond"),
        (
            r"if your opponent has (?P<amount>\d) or more cards in their hand, your opponent chooses 1 card"
            r" \w+ their hand and sends it to the retreat area",
            "opponent discards",
        ),
        (r"reveal the topmost card of your opponent's deck\. you may send that card to the retreat area", "thieve"),
        (r"choose 1 of your orbs,? and look at it", "look at an orb"),
        (
            rf"you may {_A_CARD}send it to your retreat area\. if you do, "
            rf"{_AT_THE_END}deploy this card tapped{_INSTEAD}",
            "discard to deploy",
        ),
        (rf'{_AT_THE_END}you may deploy this \w+ in the same area as (?P<other>"[^"]+"){_INSTEAD}', "deploy beside"),
        (
            rf"if your defending unit is destroyed, then {_AT_THE_END}you may deploy this card{_INSTEAD}",
            "deploy if beaten",
        ),
    )
}
_WHEN: dict[str, Literal["attacking", "defending", "both"]] = {
    "ATK": "attacking",
    "DEF": "defending",
    "ATK/DEF": "both",
}


@lru_cache(maxsize=4096)
def skill_in(written: str) -> Skill:
    line = " ".join(written.replace("’", "'").split())
    try:
        if len(line) > _LONGEST_LINE:
            raise _NotUnderstoodError
        if support := _SUPPORT.fullmatch(line):
            return _emblem(support)
        if constant := _CONSTANT.fullmatch(line):
            return _bonus(constant)
    except _NotUnderstoodError:
        return "not played"
    return "by the rules" if _BY_THE_RULES.fullmatch(line) else "not played"


def _whole(pattern: re.Pattern[str], text: str) -> re.Match[str]:
    if found := pattern.fullmatch(text):
        return found
    raise _NotUnderstoodError


def _emblem(support: re.Match[str]) -> Emblem:
    head = _whole(_IF_THE_UNIT, support["body"])
    for pattern, effect in _EFFECTS.items():
        if found := pattern.fullmatch(head["rest"]):
            parts = found.groupdict()
            unit = _description(" ".join(filter(None, (head["unit"], parts.get("unit"), parts.get("more")))))
            amount, other = int(parts.get("amount") or 0), _description(parts.get("other") or "")
            return Emblem(support["name"], effect, _WHEN[support["when"].upper()], unit, amount, other)
    raise _NotUnderstoodError


def _bonus(constant: re.Match[str]) -> Bonus:
    found = _whole(_BONUS, constant["body"])
    conditions = []
    if constant["changed"]:
        conditions.append(Condition("itself", Description(role="class changed")))
    if constant["stack"]:
        conditions.append(Condition("stack", least=int(constant["stack"])))
    if found[0].lower().startswith("during"):
        conditions.append(Condition("own turn", least=0, most=0) if found["foes"] else Condition("own turn"))
    for clause in re.split(r"(?i)(?:^|, ?(?:and )?)if ", (found["ifs"] or "").rstrip(", "))[1:]:
        conditions += _conditions(clause)
    bonus = Bonus(int(found["attack"]), tuple(conditions), _per(found["per"]) if found["per"] else None)
    if not found["to"]:
        return bonus
    # Every ally that is named gains, so here `and` is as `or`.
    to = re.sub(r'(?i)^(?:all )?(?:other )?|(?<=")(?:,? and)(?= ")', "", found["to"])
    return replace(bonus, to=_description(to), only_others=bool(found["others"]))


def _per(text: str) -> Condition:
    found = _whole(_pattern(r"(?P<other>other )?(?P<of>.*\ball(?:y|ied)\b.*)"), text)
    return Condition("other allies" if found["other"] else "allies", _description(found["of"]))


def _conditions(clause: str) -> Iterator[Condition]:
    if both := _BOTH_ALLIES.fullmatch(clause):
        yield from (Condition("allies", _description(name)) for name in both.groups())
        return
    found, counted = next(
        ((found, counted) for pattern, counted in _CONDITIONS.items() if (found := pattern.fullmatch(clause))),
        (None, None),
    )
    if not found or not counted:
        raise _NotUnderstoodError
    parts = found.groupdict()
    number = 0 if parts.get("none") else int(parts.get("number") or 1)
    least, most = (0, number) if parts.get("none") or parts.get("fewer") else (number, MANY)
    yield Condition(counted, _description(parts.get("of") or ""), least, most)


def _description(text: str) -> Description:
    if _TWO_AT_ONCE.search(text):
        raise _NotUnderstoodError
    _whole(_FILLERS, _PART.sub(" ", text))
    described = Description()
    for part in _PART.finditer(text):
        described = _with_part(described, part)
    return described


def _with_part(described: Description, part: re.Match[str]) -> Description:
    if part["name"]:
        return replace(described, names=described.names | {name_key(part["name"])})
    if part["lacks"]:
        return replace(described, without=described.without | {part["symbol"].title()})
    if part["cost"]:
        cost = int(part["cost"])
        return replace(described, costs={"higher": (cost, MANY), "lower": (0, cost)}.get(part["bound"], (cost, cost)))
    if part["role"]:
        if described.role:
            raise _NotUnderstoodError
        return replace(described, role=_ROLES[part["role"].lower()])
    if described.without:
        raise _NotUnderstoodError  # In "non-<Bow> or <Tome>", the "non" may cover both.
    symbol = part["symbol"].title() if part["symbol"] else COLORLESS if part["colorless"] else ANY_COLOR
    return replace(described, symbols=described.symbols | {symbol})
