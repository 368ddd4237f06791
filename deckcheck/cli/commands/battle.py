"""`deckcheck battle`."""

from __future__ import annotations

from collections.abc import Iterator

import click

from deckcheck.analysis.holding import card_of_deck
from deckcheck.building.card_line import items_in
from deckcheck.cli import dealing, options
from deckcheck.cli.output import joined, print_json, print_lines, styled, wrapped
from deckcheck.errors import DeckcheckError, UnknownFactsError
from deckcheck.odds.answers import chance_json, fraction_text
from deckcheck.odds.battle import Side, battle_rules, chance_to_win, side_of
from deckcheck.odds.pile import Pile
from deckcheck.phrases import percent, plural, quoted

_BONUS = click.IntRange(-10_000, 10_000)


@click.command()
@options.deck_argument
@click.argument("words", metavar="CARD", nargs=-1, required=True, shell_complete=options.complete_card)
@click.option(
    "--against", type=(options.FILE, str), required=True, metavar="DECK CARD", help="The unit that is attacked."
)
@click.option("--bonus", type=_BONUS, default=0, metavar="N", help="What skills add to the attacker.")
@click.option("--against-bonus", type=_BONUS, default=0, metavar="N", help="What skills add to the defender.")
@click.option("--against-leader", metavar="CARD", help="The defender's Main Character, if its list marks none.")
@options.lang_option
@dealing.pile_options
def battle(
    path: str,
    words: tuple[str, ...],
    against: tuple[str, str],
    bonus: int,
    against_bonus: int,
    against_leader: str | None,
    lang: str,
    leader: str | None,
    game: str | None,
    format_name: str | None,
    as_json: bool,
) -> None:
    """Give the chance that a Cipher attack wins.

    Each side flips a card for support, and the attacker wins a tie. The odds are exact, with and without a critical
    hit. Skills are not played: add what they give with --bonus and --against-bonus.

    \b
    Example:
      deckcheck battle starter-s07 "Roy, Young Lion" --against starter-s01 S01-001 --bonus 10
    """
    piles, sides = [], []
    for deck_path, text, own_leader, own_bonus in (
        (path, " ".join(words), leader, bonus),
        (*against, against_leader, against_bonus),
    ):
        document = options.open_deck(deck_path, game)
        try:
            piles.append(dealing.open_pile(document, own_leader, format_name, as_json))
            battle_rules(piles[-1])
            item, *more = items_in(document.catalog, text)
            if more or item.copies != 1:
                raise DeckcheckError(f"{quoted(text)} is not one card")
            sides.append(side_of(piles[-1], card_of_deck(document.deck, item.reference), own_bonus))
        except DeckcheckError as error:
            flag = "--against-leader" if sides else "--leader"
            failure = UnknownFactsError if isinstance(error, UnknownFactsError) else DeckcheckError
            raise failure(error.cause.replace("--leader", flag), deck_path, error.line) from None
    if piles[0].catalog is not piles[1].catalog:
        raise DeckcheckError("the two decks are of different games")
    plain, critical = chance_to_win(*sides), chance_to_win(*sides, is_critical=True)
    assumptions = list(_assumptions(piles, sides))
    if as_json:
        figures = {**chance_json(plain), "critical": chance_json(critical)}
        print_json(
            {**figures, "attacker": _side_json(sides[0]), "defender": _side_json(sides[1]), "assumptions": assumptions}
        )
        return
    for label, pile, side in zip(("Attacks", "Defends"), piles, sides, strict=True):
        name = pile.catalog.name_in(side.support.unit, lang)
        print_lines(*wrapped(f"{name}: {side.power}" + (f" {side.bonus:+}" if side.bonus else ""), 9, label))
        print_lines(*wrapped(", ".join(f"{total} at {float(share):.0%}" for total, share in side.totals.items()), 9))
    print_lines("")
    for chance, when in ((plain, "to win"), (critical, "with a critical hit")):
        print_lines(joined(styled(percent(chance).rjust(7), "strong"), f"{when}; exactly {fraction_text(chance)}"))
    print_lines(*dealing.assumption_lines(assumptions))


def _side_json(side: Side) -> dict[str, object]:
    totals = [{"total": total, **chance_json(share)} for total, share in side.totals.items()]
    unit = side.support.unit
    return {"name": unit.name, "id": unit.id, "attack": side.power, "bonus": side.bonus, "totals": totals}


def _assumptions(piles: list[Pile], sides: list[Side]) -> Iterator[str]:
    for who, pile, side in zip(("attacker", "defender"), piles, sides, strict=True):
        support, word = side.support, pile.catalog.game.leader_word
        out = [f"the {word}"] * bool(pile.leader) + ["this unit"] * (support.size < pile.size)
        yield (
            f"The {who} flips one of {plural(support.size, 'card')}: the deck less {' and '.join(out)}. "
            f"{support.misses} of them miss, having the unit's name. "
            f"Its effective support is {float(support.effective):.1f}."
        )
    yield "The attacker wins a tie. A critical hit doubles its whole total, bonus included. Evading is left out."
    yield "A printed X counts as 0. No skill is played, not even of support: use --bonus and --against-bonus."
    yield "Nothing is known of the cards in hand, in play or in the retreat area."
