"""Pilots play a game's first turns alone. A new one is a module and a line in `PILOTS`."""

from deckcheck.cards.game import Game
from deckcheck.findings import DeckcheckError
from deckcheck.odds.pilots import art_of_war, blue_moon, cipher, god_of_war
from deckcheck.odds.pilots.base import Pilot

PILOTS: dict[str, type[Pilot]] = {
    "cipher": cipher.CipherPilot,
    "art-of-war": art_of_war.ArtOfWarPilot,
    "blue-moon": blue_moon.BlueMoonPilot,
    "god-of-war": god_of_war.GodOfWarPilot,
}


def pilot_class(game: Game) -> type[Pilot]:
    if not game.setup.pilot:
        raise DeckcheckError(f"{game.name} has no pilot; say what to look for with --want CONDITION")
    if game.setup.pilot not in PILOTS:
        raise game.file.unknown("pilot", game.setup.pilot, PILOTS, "setup", "pilot")
    return PILOTS[game.setup.pilot]
