"""`deckcheck battle`."""

from __future__ import annotations

from dataclasses import replace

import click

from deckcheck.analysis.battle import BattleOdds, battle_side
from deckcheck.cli import dealing, options
from deckcheck.cli.completing import complete_card
from deckcheck.cli.dealing import DeckFlags
from deckcheck.cli.output import print_json, print_lines
from deckcheck.cli.views.odds import battle_lines

_BONUS = click.IntRange(-10_000, 10_000)


@click.command()
@options.deck_argument
@click.argument("words", metavar="CARD", nargs=-1, required=True, shell_complete=complete_card)
@click.option(
    "--against", type=(options.FILE, str), required=True, metavar="DECK CARD", help="The unit that is attacked."
)
@click.option("--bonus", type=_BONUS, default=0, metavar="N", help="What skills add to the attacker.")
@click.option("--against-bonus", type=_BONUS, default=0, metavar="N", help="What skills add to the defender.")
@click.option("--against-leader", metavar="CARD", help="The defender's leader, if its list marks none.")
@options.lang_option
@dealing.deck_options
def battle(
    path: str,
    words: tuple[str, ...],
    against: tuple[str, str],
    bonus: int,
    against_bonus: int,
    against_leader: str | None,
    lang: str,
    flags: DeckFlags,
) -> None:
    """Give the chance that a Cipher attack wins.

    Each side flips a card for support, and the attacker wins a tie. The odds are exact, with and without a critical
    hit. Skills are not played: add what they give with --bonus and --against-bonus.

    \b
    Example:
      deckcheck battle starter-s07 "Roy, Young Lion" --against starter-s01 S01-001 --bonus 10
    """
    attacking = flags.open_deck(path)
    attacker = battle_side(attacking, flags.pile_of(attacking), " ".join(words), bonus)
    against_path, against_card = against
    defending = flags.open_deck(against_path)
    defending_pile = replace(flags, leader=against_leader).pile_of(defending, leader_flag="--against-leader")
    odds = BattleOdds(attacker, battle_side(defending, defending_pile, against_card, against_bonus))
    if flags.as_json:
        print_json(odds.to_json())
    else:
        print_lines(*battle_lines(odds, lang))
