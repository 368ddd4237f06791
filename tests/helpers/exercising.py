"""Random games that are built round one card, until each of its skills has worked."""

import re
from collections import defaultdict
from itertools import chain
from random import Random

from duelling import random_action, require_whole

from deckcheck.cards.names import name_key
from deckcheck.games.cipher.board import BACK, FRONT, Scope
from deckcheck.games.cipher.cards import NO_NAMES, PlayCard
from deckcheck.games.cipher.positions import PlacedUnit, Side, laid_out
from deckcheck.games.cipher.rules import Player, apply
from deckcheck.games.cipher.script import Begin
from deckcheck.games.cipher.skills import running
from deckcheck.games.cipher.skills.library import written_out

_ZONE_SIZES = {
    "hand": (0, 1, 2, 3, 4, 5, 6, 8),
    "bonds": (0, 2, 4, 5, 6, 7, 8, 10),
    "flipped": (0, 0, 1, 2, 4),
    "orbs": (0, 0, 1, 2, 3, 4, 5),
    "open_orbs": (0, 0, 0, 1, 2),
    "retreat": (0, 3, 6, 10, 16),
    "boundless": (0, 0, 2, 5),
    "pile": (14,),
}
# For a word of a script, the words of the scripts that make it happen.
_BROUGHT_ABOUT_BY = {
    "effect": "destroy|deploy|move|untap|draw|to_retreat|to_bonds|reveal",
    "skill": "destroy|deploy|move|tap|draw|to_retreat|to_bonds|reveal",
    "destroyed": "destroy ", "deployed": "deploy ", "moved": "move ", "untapped": "untap ", "tapped": "tap ",
    "grown": "grow ", "revealed": "reveal ", "draws": "draw ", "placed": "to_bonds|to_hand|to_retreat|to_boundless",
    "from_hand": "foe.hand by foe", "from_retreat": r"to_hand .*retreat", "from_bonds": r"deploy .*bonds",
}  # fmt: skip


class Exerciser:
    def __init__(self, faces, monkeypatch):
        self._faces, self._worked = faces, set()
        self._scripts = {face: " ".join(map(written_out, face.script)) for face in faces}
        self._by_word = defaultdict(list)
        for face, script in self._scripts.items():
            for word in {*face.names, *face.symbols, face.id, *re.findall(r"#\w+", script)}:
                self._by_word[word].append(face)
        self._by_word["colorless"] = [face for face in faces if not face.colors]
        for word, pattern in _BROUGHT_ABOUT_BY.items():
            acts = re.compile(rf"(?:act|support)[^:]*:[^&]*(?:{pattern})")
            self._by_word[word] = [
                face for face in faces if any(acts.search(written_out(each)) for each in face.script)
            ]
        begin = running._PERFORM[Begin]

        def noting(table, run, step):
            self._worked.add((run.card.face, run.skill))
            return begin(table, run, step)

        monkeypatch.setitem(running._PERFORM, Begin, noting)

    def idle_skills(self, face, games):
        """Those that worked in none of so many games."""
        chance = Random(face.id)
        for _ in range(games):
            if not (idle := [skill for skill in face.skills if (face, skill) not in self._worked]):
                return []
            self._play(face, chance.choice(idle), chance)
        return [skill for skill in face.skills if (face, skill) not in self._worked]

    def table_for(self, face, skill, chance):
        """A table on which the skill may well work, and each player's cards."""
        owner = chance.random() < 0.3
        sides = [self._side(face, skill, each, each == owner, chance) for each in (0, 1)]
        cards = [list(chain(*(unit.stack for unit in side.units), *side.zones.values())) for side in sides]
        return laid_out(sides, chance.choice(["bond", "deploy", "act"]), chance.randrange(1000)), cards

    def _play(self, face, skill, chance):
        table, cards = self.table_for(face, skill, chance)
        copies = [card for card in chain(*cards) if card.face is face]
        for _ in range(40):
            self._note_constants(table, copies)
            if table.is_over or (face, skill) in self._worked:
                break
            apply(table, random_action(table, chance, favoured=face))
        require_whole(table, [Player(own[0], own[1:]) for own in cards])

    def _note_constants(self, table, copies):
        everything = list(table.zone_of)
        for card in copies:
            innate = [effect for effects in card.innate.values() for effect in effects]
            for effect in (*innate, *card.standing.get(table.zone_of[card], ())):
                grant, scope = effect.grant, Scope(table.board, card, NO_NAMES, outer=[effect], asked_about=everything)
                if grant.kind and (not grant.test or grant.test(scope)) and (not grant.targets or grant.targets(scope)):
                    self._worked.add((card.face, effect.skill))

    def _side(self, face, skill, owner, has_the_card, chance):
        script = written_out(face.script[skill.line - 1])
        words = [*map(name_key, re.findall('"(.*?)"', script)), *re.findall(r"[#\w-]+", script)]
        pools = [self._by_word[word] for word in words if self._by_word.get(word)]
        pools += [self._faces, self._by_word[min(face.colors, default="colorless")], self._by_word[face.name]]
        # A side of few sorts of card meets more conditions.
        pools = chance.sample(pools, chance.randint(1, len(pools)))
        few = [chance.choice(pool) for pool in pools for _ in range(chance.choice([1, 2, 4]))]

        def some(count, extra=()):
            return [PlayCard(chance.choice([*few, *extra]), owner) for _ in range(count)]

        in_play = [face] * (has_the_card and chance.random() < 0.75)
        in_play += [
            chance.choice(few if chance.random() < 0.7 else self._faces)
            for _ in range(chance.choice([0, 1, 2, 3, 5, 8]))
        ]
        units = []
        for top in in_play or [chance.choice(self._by_word[face.name] if has_the_card else few)]:
            if not any(unit.top.face.names & top.names for unit in units):
                below = chance.choices(self._by_word[top.name], k=chance.choice([0, 0, 1, 1, 2, 4, 6]))
                stack = [PlayCard(each, owner) for each in (*below, top)]
                units.append(PlacedUnit(stack, chance.choice([FRONT, FRONT, BACK]), chance.random() < 0.15))
        extra = [face] * (1 + len(few) // 3) * has_the_card + [unit.top.face for unit in units]
        zones = {
            zone: some(chance.choice(sizes), extra if chance.random() < 0.8 else ())
            for zone, sizes in _ZONE_SIZES.items()
        }
        return Side(chance.choice(units).top, units, zones)
