"""Finding Cipher cards by what they do."""

import pytest
from script_index import PATH, index_text
from support import refusal, run, run_json, sample_text, write

from deckcheck.cards.card import Card
from deckcheck.games.cipher.skills.roles import ROLES, facts_of

ROLE_OF = [
    ("act: draw 1", "draw"),
    ("act: foe.draw 1", ""),
    ("act: r = reveal top(4); c = to_hand 1 of r[cost>=4]; to_retreat r - c", "search"),
    ("act: c = 1 of retreat; either { to_hand c } or { to_top c }", "recover"),
    ("emblem Dragonkin Red", "ramp"),
    ("act: to_hand 1 of all_bonds; to_bonds top(1)", ""),
    ("act: unflip 1 of flipped", "unflip"),
    ("act: deploy 1 of hand", "deploy"),
    ("on withstands(self, e = enemies): destroy e", "destroy"),
    ("act: destroy self", ""),
    ("act cost destroy 1 of allies, to_retreat 1 of hand: to_retreat 1 of foe.hand by foe", "discard"),
    ("emblem Flying", "move"),
    ("act: untap self", "untap"),
    ("always: allies get +10", "boost"),
    ("always: enemies get +10; self get -10", ""),
    ("always: enemies[back] get no_attack", "protect"),
    ("emblem Miracle", "protect"),
    ("always: self get no_attack", ""),
    ("act: to_orbs top(1)", "orb"),
    ("act: self get { always: self get orbs(2) } until turn", "extra-orb"),
    ("act cost break 1 of orbs: break 1 of foe.orbs", "extra-orb"),
    ("emblem Bullseye", "no-evade"),
]


@pytest.mark.parametrize(("script", "role"), ROLE_OF)
def test_what_a_script_does(script, role):
    assert facts_of(Card("a", "A", facts={"script": script}))["does"] == role.split()


def test_every_role_is_tested():
    assert {role for _, role in ROLE_OF} == {*ROLES, ""}


def test_the_index_is_up_to_date():
    assert PATH.read_text("utf-8") == index_text(), "run `python tests/helpers/script_index.py`"


def found(query):
    return [match["id"] for match in run_json("search", query, "--limit", 500)["matches"]]


def test_searching_and_asking_by_role_and_by_name():
    assert found("does:recover color:red series=1") == ["B01-026"]
    assert (found("does:orb"), "B01-003" in found("does:extra-orb")) == (["B01-057"], True)
    assert found("mentions=Abel") == ["B01-007", "B01-008"]
    assert 'Did you mean "recover"?' in refusal("search", "does:recovr")
    by_role, by_name = (run_json("odds", "starter-s01", each)["fraction"] for each in ("does:recover", "unit=Lena"))
    assert by_role == by_name


def test_stats_counts_the_roles_and_warns_of_a_unit_that_the_deck_lacks():
    stats = run_json("stats", "starter-s01")
    [chart] = [chart for chart in stats["charts"] if chart["field"] == "does"]
    assert (chart["counts"]["recover"], chart["counts"]["no-evade"]) == (3, 3)
    assert "Lena, Angel to All names Julian, whom the deck lacks." in stats["warnings"]
    assert not any("Abel" in warning for warning in stats["warnings"])


@pytest.mark.parametrize(
    ("keys", "does", "mentions"),
    [
        ("""script = 'act: to_hand 1 of retreat["Ike"]'""", ["recover"], ["Ike"]),
        ('text = ""\nemblem = ["Magic"]', ["draw"], []),
        ('text = "Draw."\ndoes = ["draw"]\nmentions = []', ["draw"], []),
        ('text = "Draw."', None, None),
    ],
)
def test_a_users_card_does_what_its_script_says(home, keys, does, mentions):
    write(home / "catalogs/cipher/cards.toml", f'[[cards]]\nname = "Zork, Guest"\n{keys}')
    [match] = run_json("card", "Zork, Guest")["matches"]
    assert [None if field in match["unknown"] else match[field] for field in ("does", "mentions")] == [does, mentions]


def test_a_role_is_no_harmless_word_of_a_list():
    assert (
        run(
            "check", write("a.txt", sample_text("starter-s01").replace("Angel to All", "Angel to All (recover)"))
        ).exit_code
        == 3
    )


def test_card_says_where_the_printed_card_differs():
    assert "for the battle" in run("card", "B01-007").stdout
