"""Skills: how they are read, and what they do. The lines are invented, in the manner of real ones."""

from dataclasses import replace

import pytest
from duelling import FILLER, battle, card, last_attack, take
from support import card as catalog_card
from support import run, run_json, write

import deckcheck
from deckcheck.games.cipher.actions import PASS, Bond, Deploy, Move, Pick
from deckcheck.games.cipher.skills.coded import skills_of
from deckcheck.games.cipher.skills.from_text import skill_in
from deckcheck.games.cipher.skills.kinds import Description, Emblem
from deckcheck.games.cipher.units import BACK, FRONT

ANN, BEN, CY = card("Ann"), card("Ben"), card("Cy")
FLIER = card("Ben", type=["Flier"], cost=3)
STARTERS = ["starter-s01", "starter-s02", "starter-s07"]


@pytest.mark.parametrize(
    ("words", "situation", "bonus"),
    [
        ("During your turn, this unit gains +15 attack.", {}, 15),
        ("During your opponent's turn, this unit gains +15 attack.", {}, 0),
        ("If this unit is attacking a <Beast> or <Flier>, this unit gains +15 attack.", {"defender": FLIER}, 15),
        ("If this unit is attacking a non-<Flier>, this unit gains +15 attack.", {"defender": FLIER}, 0),
        ("If this unit is being attacked by a <Flier>, this unit gains +15 attack.", {"defender": FLIER}, 0),
        (
            "If this unit is battling an enemy with a Deployment Cost of 2 or higher, this unit gains +15 attack.",
            {"defender": FLIER},
            15,
        ),
        ("If this unit is attacking a non-Main Character enemy, this unit gains +15 attack.", {}, 0),
        ('If this unit is supported by "Di" or "Filler", this unit gains +15 attack.', {}, 15),
        ('If this unit is supported by "Ann", this unit gains +15 attack.', {"flip": ANN}, 0),
        ('If you have both an allied "Cy" and "Di", this unit gains +15 attack.', {"allies": [CY]}, 0),
        ("If you have 1 or more other <Red> allies, this unit gains +15 attack.", {}, 0),
        ("If you have 1 or more <Red> allies, this unit gains +15 attack.", {}, 15),
        ("If you have 7 or fewer cards in your hand, if you have no Bond cards, this unit gains +15 attack.", {}, 15),
        ("This unit gains +15 attack per other <Red> ally.", {"allies": [CY, BEN]}, 30),
        ("All other allies gain +15 attack.", {}, 0),
        ("All <Red> allies gain +15 attack.", {}, 15),
    ],
)
def test_a_constant_bonus(words, situation, bonus):
    game, *_ = battle(card("Ann", f"Test |CONT| {words}"), **{"defender": BEN, **situation})
    assert last_attack(game)["total"] == 40 + bonus


def test_bonuses_of_allies_and_of_defenders():
    ally = card("Cy", "Test |CONT| If this unit is in the Front Line, your Main Character gains +15 attack.")
    armour = card("Ben", "Test |CONT| If this unit is being attacked by a non-<Bow>, this unit gains +25 attack.")
    unchanged = card("Ann", "[CCS] Test |CONT| This unit gains +5 attack. ([CCS] needs a class change.)")
    facts = last_attack(battle(unchanged, armour, allies=[ally])[0])
    assert (facts["total"], facts["against"]) == (55, 65)


@pytest.mark.parametrize(
    "line",
    [
        "Test |CONT| During your turn, this unit gains +15 attack and range 2.",
        "Test |CONT| This unit gains +15 attack. It cannot evade.",
        "Test |CONT| If it is raining, this unit gains +15 attack.",
        "Test |CONT| If you have 2 or more tapped allies, this unit gains +15 attack.",
        "Test |CONT| If you have 2 or more <Red> <Sword> allies, this unit gains +15 attack.",
        "Test |CONT| If you have 2 or more <Red> and <Blue> Bond cards, this unit gains +15 attack.",
        "[DB] Test |CONT| This unit gains +15 attack.",
        "Test |BOND| |CONT| Your Main Character gains +15 attack.",
        'Test |ACT| [Tap] This unit acquires "X" (X |CONT| This unit gains +15 attack.)',
        "|ATK SUPP| Attack Emblem: Until the end of this combat, your attacking unit gains +15 attack. Draw 1 card.",
        "|ATK SUPP| Attack Emblem: Until the end of this combat, your tired attacking unit gains +15 attack.",
    ],
)
def test_a_line_is_understood_whole_or_not_played(line):
    assert skill_in(line) == "not played"


def emblem(effect, when="attacking", **facts):
    return replace(card("Di", support=0), emblems=(Emblem("Test", effect, when, **facts),))


def test_an_emblem_needs_its_side_its_colour_and_another_name():
    line = "|ATK SUPP| Test Emblem: Until the end of this combat, your <Red> attacking unit gains +15 attack."
    flip = card("Cy", line, color="Blue", support=0)
    totals = [last_attack(battle(unit, BEN, flip, flip)[0]) for unit in (ANN, card("Ann", color="Blue"), CY)]
    assert [(facts["total"], facts["against"]) for facts in totals] == [(55, 40), (40, 40), (40, 40)]


def test_two_orbs_but_never_the_last_hit():
    game, own, foe = battle(ANN, BEN, emblem("two orbs"))
    assert len(foe.orbs) == 3
    del foe.orbs[1:]
    own.main.is_tapped = False
    own.pile.append(emblem("two orbs"))
    take(game, game.legal_actions()[1])
    assert (foe.orbs, game.is_over) == ([], False)


@pytest.mark.parametrize(
    ("flips", "target", "asked"),
    [
        ({"foes_flip": emblem("no critical", "defending")}, 0, ["evade"]),
        ({"flip": emblem("seal"), "foes_flip": emblem("no critical", "defending")}, 0, ["critical", "evade"]),
        ({"flip": emblem("no evade")}, 0, ["critical", "evade"]),
        ({"flip": emblem("no evade")}, 1, ["critical"]),
    ],
)
def test_emblems_that_forbid(flips, target, asked):
    game, *_ = battle(ANN, BEN, hand=[ANN], foes_hand=[BEN, CY], enemies=[CY], target=target, **flips)
    questions = []
    while game.table.question:
        questions.append(game.table.question)
        take(game, PASS)
    assert questions == asked


@pytest.mark.parametrize(
    ("effect", "whose", "index"), [("move an ally", 0, 1), ("move an enemy", 1, 1), ("move afterwards", 0, 0)]
)
def test_emblems_that_move(effect, whose, index):
    game, *sides = battle(ANN, BEN, emblem(effect), allies=[CY], enemies=[CY])
    unit = sides[whose].units[index]
    assert game.legal_actions() == [PASS, Move(unit)]
    take(game, Move(unit))
    assert (unit.line, unit.is_tapped) == (BACK, unit.is_main)


@pytest.mark.parametrize(
    ("effect", "action", "zone", "hand"),
    [
        ("draw and discard", Pick(CY), "retreat", 7),
        ("draw and put back", Pick(CY), "pile", 7),
        ("bond", Bond(CY), "bonds", 6),
    ],
)
def test_emblems_that_take_from_the_hand(effect, action, zone, hand):
    game, own, _ = battle(ANN, BEN, emblem(effect), hand=[CY])
    take(game, action)
    assert (CY in getattr(own, zone)[-2:], len(own.hand)) == (True, hand)


def test_emblems_that_take_from_the_opponent():
    game, _, foe = battle(ANN, BEN, emblem("opponent discards", amount=5), foes_hand=[CY])
    assert (game.to_decide, game.legal_actions()) == (foe, [Pick(CY), Pick(FILLER)])
    assert not battle(ANN, BEN, emblem("opponent discards", amount=7), foes_hand=[CY])[0].table.question
    game, _, foe = battle(ANN, BEN, emblem("thieve"))
    take(game, Pick(FILLER))
    assert len(foe.retreat) == 2


def test_emblems_that_deploy_their_card():
    flip = emblem("discard to deploy")
    game, own, _ = battle(ANN, BEN, flip)
    take(game, Pick(FILLER), Deploy(flip, BACK))
    assert (own.units[1].card, own.units[1].is_tapped, own.retreat) == (flip, True, [FILLER])
    flip = emblem("deploy beside", other=Description(names=frozenset(["cy"])))
    assert battle(ANN, BEN, flip, allies=[CY])[0].legal_actions() == [PASS, Deploy(flip, FRONT)]
    assert not battle(ANN, BEN, flip)[0].table.question
    flip = emblem("deploy if beaten", "defending")
    game, _, foe = battle(ANN, BEN, foes_flip=flip, enemies=[CY], target=1)
    assert (game.to_decide, len(game.legal_actions())) == (foe, 3)


def test_the_samples_play_the_same_before_and_after_an_update(request):
    def results():
        flags = ("--seed", 1, "--games", 300, "--log", 1)
        emblems = run_json("odds", "starter-s02", "[emblem=Attack]")["fraction"]
        skills = [skills_of(entry.card) for name in STARTERS for entry in deckcheck.load_deck(name).deck.entries]
        return [run_json("goldfish", name, *flags) for name in STARTERS], emblems, skills

    before = results()
    request.getfixturevalue("full")
    assert deckcheck.load_deck("starter-s01").deck.entries[0].card.skills
    assert results() == before


def test_the_commonest_emblems_are_always_understood(full):
    cards = deckcheck.load_deck("starter-s01").catalog.cards
    names = [name for each in cards for name in each.values("emblem")]
    assert (sum(bool(each.values("emblem")) for each in cards), names.count("Attack")) == (897, 257)
    for name in sorted(set(names), key=names.count)[-21:]:
        for each in cards:
            played = [skill.name for skill in skills_of(each) if isinstance(skill, Emblem)]
            assert (name in played) == each.has("emblem", name), each
    assert run_json("search", "emblem=Flying", "--game", "cipher")["total"] == 103


def test_a_users_own_card_names_its_emblem_or_has_a_text(home):
    cards = [
        'name = "Ann, A"\ncolor = "Blue"\nemblem = ["Hero", "Zork"]\ntext = ""',
        'name = "Ben, B"\ntext = "|DEF SUPP| Test Emblem: Choose 1 of your Orbs and look at it."',
        'name = "Cy, C"',
    ]
    write(home / "catalogs/cipher/cards.toml", "".join(f"[[cards]]\n{each}\n" for each in cards))
    ann, ben, cy = (catalog_card("cipher", name) for name in ("Ann, A", "Ben, B", "Cy, C"))
    assert skills_of(ann) == [Emblem("Hero", "two orbs", unit=Description(symbols=frozenset(["Blue"]))), "not played"]
    assert (ben.values("emblem"), skills_of(ben)) == (("Test",), [Emblem("Test", "look at an orb", "defending")])
    assert (cy.values("emblem"), skills_of(cy)) == (None, ["not played"])
    result = run("goldfish", write("a.txt", "MC: Marth, Altean Prince\n49 Cy, C"))
    assert result.exit_code == 3
    assert (
        "needs each card's cost, promote, color, attack, support and range" in result.stderr
        and '"Cy, C"' in result.stderr
    )
