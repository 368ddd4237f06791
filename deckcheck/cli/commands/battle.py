"""`deckcheck battle`."""

from __future__ import annotations

from dataclasses import replace

import click

from deckcheck.analysis.battle_odds import BattleOdds, BattleTable, FightingDeck
from deckcheck.cli import deal_options, options
from deckcheck.cli.completing import complete_card
from deckcheck.cli.deal_options import DeckFlags
from deckcheck.cli.output import print_json, print_lines
from deckcheck.cli.views.battle import battle_lines, battle_table_lines
from deckcheck.errors import DeckcheckError

_BONUS = click.IntRange(-10_000, 10_000)


@click.command()
@options.deck_argument
@click.argument("words", metavar="[CARD]", nargs=-1, shell_complete=complete_card)
@click.option("--against", type=(options.FILE, str), metavar="DECK CARD", help="The unit that is attacked.")
@deal_options.numbers_option(
    "--totals", "N,N,...", "The defenders' totals, without --against. Default: 40 to 100.", "total"
)
@click.option("--bonus", type=_BONUS, default=0, metavar="N", help="What other skills add to the attacker.")
@click.option("--against-bonus", type=_BONUS, default=0, metavar="N", help="What other skills add to the defender.")
@click.option("--against-leader", metavar="CARD", help="The defender's leader, if its list marks none.")
@deal_options.skills_option
@options.lang_option
@deal_options.verbose_option
@deal_options.deck_options
def battle(
    path: str,
    words: tuple[str, ...],
    against: tuple[str, str] | None,
    totals: list[int],
    bonus: int,
    against_bonus: int,
    against_leader: str | None,
    skills: str | None,
    lang: str,
    verbose: bool,
    flags: DeckFlags,
) -> None:
    """Give the chance that a Cipher attack wins.

    Without --against, every attacker of the deck, or the one CARD, is set against common totals. With it, each side
    flips a card for support. The attacker wins a tie. Skills and emblems that work by themselves are played; add
    what others give with --bonus and --against-bonus.

    \b
    Examples:
      deckcheck battle starter-s07 --totals 60,80
      deckcheck battle starter-s07 "Roy, Young Lion" --against starter-s01 S01-001 --bonus 10
    """
    card = " ".join(words)
    _require_one_question(card, bool(against), bool(totals), has_defender_flags=bool(against_bonus or against_leader))
    document, has_skills = flags.open_deck(path), skills != "none"
    deck = FightingDeck(document, flags.pile_of(document), has_skills=has_skills)
    odds: BattleOdds | BattleTable
    if against:
        attacker, other = deck.named(card, bonus), flags.open_deck(against[0])
        other_pile = replace(flags, leader=against_leader).pile_of(other, leader_flag="--against-leader")
        defender = FightingDeck(other, other_pile, has_skills=has_skills).named(against[1], against_bonus)
        odds = BattleOdds(attacker, defender)
        lines = battle_lines(odds, lang, verbose)
    else:
        odds = BattleTable(deck, [deck.named(card, bonus)] if card else deck.attackers(bonus), totals)
        lines = battle_table_lines(odds, lang, verbose)
    if flags.as_json:
        print_json(odds.to_json())
    else:
        print_lines(*lines)
    raise SystemExit(3 if any(each.lacks_skills for each in odds.decks) else 0)


def _require_one_question(card: str, has_defender: bool, has_totals: bool, has_defender_flags: bool) -> None:
    if has_defender and has_totals:
        raise DeckcheckError("give --against or --totals, not both")
    if has_defender and not card:
        raise DeckcheckError("--against needs the attacker too: name its CARD after the deck")
    if has_defender_flags and not has_defender:
        raise DeckcheckError("--against-bonus and --against-leader are for --against")
