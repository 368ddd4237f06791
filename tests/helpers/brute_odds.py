"""A second implementation of the odds, which lists every deal, and random questions for it."""

from fractions import Fraction
from itertools import combinations, permutations

from hypothesis import strategies as st

# The invented cards again, as (kinds, cost), so that the oracle shares no code with the product.
CARDS = {
    "Oak Guard": ("a", 2),
    "Elm Archer": ("b", 2),
    "Half-Elf's Bow": ("ab", 3),
    "Ash": ("x", -1),
    "Flash": ("x", None),
}
FILTERS = {
    "kind=a": lambda card: "a" in CARDS[card][0],
    "kind=b": lambda card: "b" in CARDS[card][0],
    "cost=2 or ash": lambda card: CARDS[card][1] == 2 or card == "Ash",
    "-kind=a": lambda card: "a" not in CARDS[card][0],
    "Flash": lambda card: card == "Flash",
}
OPS = {"=": int.__eq__, "!=": int.__ne__, "<": int.__lt__, "<=": int.__le__, ">": int.__gt__, ">=": int.__ge__}


def counted(text, op, number):
    return f"[{text}]{op}{number}", lambda cards: OPS[op](sum(map(FILTERS[text], cards)), number)


def summed(text, op, number):
    def holds(cards):
        return OPS[op](sum(CARDS[card][1] or 0 for card in cards if FILTERS[text](card)), number)

    return f"sum(cost)[{text}]{op}{number}", holds


def distinct(needs):
    slots = [FILTERS[text] for text, number in needs for _ in range(number)]

    def holds(cards):
        return any(
            all(slot(card) for slot, card in zip(slots, chosen, strict=True))
            for chosen in permutations(cards, len(slots))
        )

    return f"distinct({', '.join(f'[{text}]>={number}' for text, number in needs)})", holds


def joined(word, first, second):
    return f"({first[0]} {word} {second[0]})", lambda cards: (all if word == "and" else any)(
        [first[1](cards), second[1](cards)]
    )


filters, ops = st.sampled_from(list(FILTERS)), st.sampled_from(list(OPS))
conditions = st.recursive(
    st.builds(counted, filters, ops, st.integers(0, 3))
    | st.builds(summed, filters, ops, st.integers(-2, 6))
    | st.builds(distinct, st.lists(st.tuples(filters, st.integers(1, 2)), min_size=1, max_size=3)),
    lambda inner: (
        st.builds(joined, st.sampled_from(["and", "or"]), inner, inner)
        | inner.map(lambda own: (f"not {own[0]}", lambda cards: not own[1](cards)))
    ),
    max_leaves=4,
)
piles = st.lists(st.sampled_from(list(CARDS)), min_size=5, max_size=8)


def brute_force(pile, goal, hand, draws, mulligans, keep):
    hands = []
    for held in combinations(range(len(pile)), hand):
        later = list(combinations([place for place in range(len(pile)) if place not in held], draws))
        wins = sum(goal([pile[place] for place in held + drawn]) for drawn in later)
        hands.append((Fraction(wins, len(later)), keep and keep([pile[place] for place in held])))
    chance = sum(own for own, _ in hands) / len(hands)
    for _ in range(mulligans):
        chance = sum((own if is_kept else chance) if keep else max(own, chance) for own, is_kept in hands) / len(hands)
    return chance
