"""Pilots play a game alone. A new one is a module and a line in `PILOTS`."""

from deckcheck.cards.game import Game
from deckcheck.errors import DeckcheckError
from deckcheck.games.art_of_war import ArtOfWarPilot
from deckcheck.games.blue_moon.pilot import BlueMoonPilot
from deckcheck.games.cipher.pilot.goldfish import CipherPilot
from deckcheck.games.god_of_war import GodOfWarPilot
from deckcheck.simulation.pilot import Pilot

PILOTS: dict[str, type[Pilot]] = {
    "cipher": CipherPilot,
    "art-of-war": ArtOfWarPilot,
    "blue-moon": BlueMoonPilot,
    "god-of-war": GodOfWarPilot,
}


def pilot_class(game: Game) -> type[Pilot]:
    if not game.setup.pilot:
        raise DeckcheckError(f"{game.name} has no pilot; say what to look for with --want CONDITION")
    if game.setup.pilot not in PILOTS:
        raise game.file.unknown_error("unknown pilot {word}", game.setup.pilot, PILOTS, "setup", "pilot")
    return PILOTS[game.setup.pilot]
