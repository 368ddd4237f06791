"""From a line of a script to its skills. Every word and name is checked here, so none can fail in a game."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, cast, get_args

from lark import Lark, Token, Tree, UnexpectedInput

from deckcheck.errors import DeckcheckError
from deckcheck.games.cipher.board import BACK, FRONT
from deckcheck.games.cipher.script import (
    Begin,
    Cards,
    Choose,
    Do,
    Draw,
    Duration,
    Each,
    Either,
    Flip,
    Give,
    Grant,
    If,
    Kind,
    Let,
    Manner,
    May,
    Pattern,
    Pay,
    Skill,
    Step,
    Steps,
    Test,
    Trigger,
)
from deckcheck.games.cipher.skills import expressions
from deckcheck.games.cipher.skills.events import CAUSES, EVENTS
from deckcheck.games.cipher.skills.expressions import Node, looked_up, one_of, parts, word_of
from deckcheck.games.cipher.skills.modifiers import BORROWINGS, MODIFIERS
from deckcheck.games.cipher.skills.selectors import HIDDEN_WORDS, WORDS
from deckcheck.games.cipher.skills.verbs import VERBS
from deckcheck.phrases import listing, quoted

MOST_CHARACTERS, _MOST_BRACKETS = 1000, 40
_ROLES = ("attacking", "defending", "fighting")
# Where each kind of skill can work, and the options that it may have.
_ZONES = {
    "activated": ("hand", "bonds", "retreat", "boundless"),
    "trigger": ("hand", "bonds", "retreat", "boundless", "support"),
    "constant": ("bonds", "retreat", "boundless", "support"),
}
_OPTIONS = {
    "activated": ("once", "zone", "test", "cost"),
    "trigger": ("once", "first", "optional", "zone", "test", "cost"),
    "support": ("optional", "test", "cost"),
    "constant": ("zone", "test"),
    "innate": ("test",),
}
_KEYWORDS = {"once": "once", "first": "first", "optional": "may", "zone": "in", "test": "if", "cost": "cost"}
# The tags that each kind of skill has without their being written.
_IMPLIED_TAGS = {
    "activated": ("#all", "#act"),
    "trigger": ("#all", "#auto"),
    "constant": ("#all",),
    "support": ("#all", "#support"),
    "innate": (),
}
_MANNERS = {"tapped": {"is_tapped": True}, "face_down": {"is_face_down": True}}
_LINES = {"front": FRONT, "back": BACK}
_SORTS_TAKEN = {"numbers": "number", "symbols": "symbol", "tags": "tag"}
_ANY_NUMBER = 1000
# Even if all the cards are taken, it matters which comes first.
_ORDERED = ("to_top", "to_bottom", "deploy")


@cache
def _parser() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, start="line", parser="lalr", propagate_positions=True)


def parsed(text: str) -> Node:
    if len(text) > MOST_CHARACTERS or sum(map(text.count, ("(", "[", "{", "not "))) > _MOST_BRACKETS:
        raise DeckcheckError(
            f"the line is past the limit of {MOST_CHARACTERS:,} characters or {_MOST_BRACKETS} brackets"
        )
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        is_at_the_end = getattr(error, "token", None) is not None and error.token.type == "$END"  # type: ignore[attr-defined]
        rest = text[error.pos_in_stream or 0 :]
        raise DeckcheckError("the line ends too soon" if is_at_the_end else f"cannot read {quoted(rest)}") from None


@lru_cache(maxsize=8192)
def compiled(text: str, line: int = 1, emblem: str = "") -> tuple[Skill, ...]:
    """The skills of one line of a script."""
    return tuple(_Compiler(text, line, emblem).skill(node) for node in parts(parsed(text)))


def compiled_gift(text: str, line: int, origin: frozenset[str], bound: tuple[str, ...]) -> Give:
    """A step such as `self get +10 until turn`, as it would be within a skill that has that origin and those names."""
    script = f"act: {text}"
    skill, *other_skills = parts(parsed(script))
    step, *other_steps = parts(parts(skill)[-1])
    if other_skills or other_steps or step.data != "give":
        raise DeckcheckError("only what a card gets may stand here")
    return cast(Give, _Compiler(script, line, "", origin, bound).give(*parts(step))[-1])


class _Compiler:
    """Compiles one skill. It knows the names that are bound so far, and the origin that a given skill inherits."""

    def __init__(
        self, text: str, line: int, emblem: str, origin: frozenset[str] = frozenset(), bound: tuple[str, ...] = ()
    ) -> None:
        self._text, self._line, self._emblem, self._origin, self._bound = text, line, emblem, origin, bound
        self._choices = 0

    def skill(self, node: Node) -> Skill:
        tags, kind, options, body = parts(node)
        own_tags = frozenset({*map(str, parts(tags)), *_IMPLIED_TAGS[kind.data]})
        words = frozenset(token.removesuffix("(") for part in (options, body) for token in _tokens(part))
        text = self._written(node)
        skill = Skill(cast(Kind, str(kind.data)), self._line, text, self._emblem, own_tags, words=words)
        if skill.kind == "trigger":
            skill = replace(skill, triggers=self._triggers(kind))
        elif skill.kind == "support":
            skill = replace(skill, zone="support", role=one_of(str(parts(kind)[0]), _ROLES, "role"))
        given = _options_of(skill, options)
        if "zone" in given:
            skill = replace(skill, zone=one_of(str(parts(given["zone"])[0]), _ZONES[skill.kind], "zone"))
        self._origin |= own_tags | ({"unit"} if skill.zone == "units" and not self._origin else set())
        skill = replace(skill, origin=self._origin)
        test = expressions.test(parts(given["test"])[0], self._bound) if "test" in given else None
        if skill.kind in ("constant", "innate"):
            _require_open_cards(node)
            return replace(skill, grants=self._constants(body, test, is_innate=skill.kind == "innate"))

        cost = self._cost(given.get("cost"))
        steps: Steps = (Begin(), *_paying(cost), *self._steps(body))
        if "optional" in given or (cost and skill.kind != "activated"):
            steps = (May(cost=cost, steps=steps),)
        return replace(skill, is_once="once" in given, comes_first="first" in given, test=test, cost=cost, steps=steps)

    def _written(self, node: Node) -> str:
        return self._text[node.meta.start_pos : node.meta.end_pos]

    def _triggers(self, node: Node) -> tuple[Trigger, ...]:
        outer, triggers, bound_by_each = self._bound, [], set()
        for cue in parts(node):
            self._bound = outer
            triggers.append(self._trigger(*parts(cue)))
            bound_by_each.add(frozenset(self._bound))
        if len(bound_by_each) > 1:
            raise DeckcheckError("events that are joined by or must bind the same names")
        return tuple(triggers)

    def _trigger(self, event: Node, causes: Node, source: Node | None) -> Trigger:
        name, given = word_of(event), parts(event)[1:]
        if len(given) > len(roles := looked_up(name, EVENTS, "event")):
            raise DeckcheckError(f"{quoted(name)} has these parts: {listing(roles) or 'none'}")
        patterns = []
        for pattern in given:
            called, cards = parts(pattern)
            patterns.append(Pattern(expressions.cards(cards, self._bound), self._bind(called)))
        words = {kind: frozenset(word_of(each) for each in causes.find_data(kind)) for kind in ("cause", "ruled_out")}
        for word in words["cause"] | words["ruled_out"]:
            if not word.startswith("#"):
                one_of(word, CAUSES, "cause")
        sources = expressions.cards(source, self._bound) if source else None
        return Trigger(name, tuple(patterns), words["cause"], words["ruled_out"], sources)

    def _bind(self, name: Token | None) -> str:
        if not name:
            return ""
        if name in self._bound or name in WORDS:
            raise DeckcheckError(f"the name {quoted(name)} is taken")
        self._bound += (str(name),)
        return str(name)

    def _reads(self, *nodes: Node | None) -> frozenset[str]:
        return frozenset(token for node in nodes if node for token in _tokens(node) if token in self._bound)

    def _constants(self, body: Node, test: Test | None, *, is_innate: bool) -> tuple[Grant, ...]:
        grants = []
        for step in parts(body):
            if step.data != "give" or parts(step)[2] or parts(step)[0].data == "choice":
                raise DeckcheckError("a constant skill can only say what cards get, with no choice and no until")
            subject, given, _ = parts(step)
            is_for_itself = subject.data == "word" and word_of(subject) == "self"
            if is_innate and not is_for_itself:
                raise DeckcheckError("an innate skill is only for self")
            targets = None if is_for_itself else expressions.cards(subject, self._bound)
            grants += [replace(self._grant(each), test=test, targets=targets) for each in parts(given)]
        return tuple(grants)

    def _grant(self, node: Node) -> Grant:
        if node.data == "granted":
            return Grant("lends", values=(self._granted(parts(node)[0]),))
        per = expressions.number(parts(node)[-1], self._bound) if parts(node)[-1] else None
        if node.data == "bonus":
            return Grant("attack", int("".join(parts(node)[:2])), per=per)
        head, demands, _ = parts(node)
        kind = word_of(head)
        if borrowing := BORROWINGS.get(kind):
            return Grant(borrowing.kind, values_from=expressions.with_arguments(borrowing.word, head, self._bound))
        modifier = looked_up(kind, MODIFIERS, "modifier", also=BORROWINGS)
        if demands and not modifier.against:
            raise DeckcheckError(f"{quoted(kind)} takes no filter")
        amount, values = _modifier_arguments(kind, modifier.takes, parts(head)[1:])
        if not demands:
            return Grant(kind, amount, values, per=per)
        return Grant(kind, amount, values, expressions.card_filter(demands, self._bound), self._written(demands), per)

    def _cost(self, node: Node | None) -> Steps:
        return tuple(step for action in parts(node) for step in self._step(action, is_cost=True)) if node else ()

    def _steps(self, node: Node) -> Steps:
        return tuple(step for each in parts(node) for step in self._step(each))

    def _block(self, node: Node | None) -> Steps:
        """The names that are bound within it end with it."""
        outer = self._bound
        steps = self._steps(node) if node else ()
        self._bound = outer
        return steps

    def _step(self, node: Node, *, is_cost: bool = False) -> list[Step]:
        reads = self._reads(node)
        match node.data, parts(node):
            case "do", [name, verb, subject, manners]:
                return self._do(name, str(verb), subject, manners, is_cost=is_cost)
            case "let", [name, subject] if subject.data == "choice":
                return [replace(self._choice(subject, ""), name=self._bind(name))]
            case "let", [name, subject]:
                return [Let(reads, cards=expressions.cards(subject, self._bound), name=self._bind(name))]
            case "give", [subject, grants, until]:
                return self.give(subject, grants, until)
            case "branch", [test, steps, otherwise]:
                holds = expressions.test(test, self._bound)
                return [If(reads, test=holds, steps=self._block(steps), otherwise=self._block(otherwise))]
            case "either", [chooser, *branches]:
                return [Either(reads, branches=tuple(map(self._block, branches)), is_the_foes_choice=bool(chooser))]
        outer = self._bound
        step = self._each(node, reads) if node.data == "each" else self._may(node, reads)
        self._bound = outer
        return [step]

    def _each(self, node: Node, reads: frozenset[str]) -> Each:
        name, cards, steps = parts(node)
        return Each(reads, cards=expressions.cards(cards, self._bound), name=self._bind(name), steps=self._steps(steps))

    def _may(self, node: Node, reads: frozenset[str]) -> May:
        given: list[Any] = parts(node) if node.data == "may" else [None, *parts(node), None]
        chooser, written_cost, body, other_body = given
        otherwise, cost = self._block(other_body), self._cost(written_cost)
        steps = (*_paying(cost), *self._steps(body))
        is_repeated = node.data == "repeat"
        return May(
            reads,
            cost=cost,
            steps=steps,
            otherwise=otherwise,
            is_repeated=is_repeated,
            is_the_foes_choice=bool(chooser),
        )

    def _choice(self, node: Node, verb: str) -> Choose:
        amount, cards, different, chooser = parts(node)
        self._choices += 1
        return Choose(
            self._reads(node),
            f"_{self._choices}",
            cards=expressions.cards(cards, self._bound),
            count=(lambda _: _ANY_NUMBER)
            if amount.data == "any"
            else expressions.number(parts(amount)[0], self._bound),
            is_exact=amount.data == "exactly",
            chooser="owner" if not chooser else "foe" if chooser == "by foe" else "chance",
            is_of_different_names=bool(different),
            verb=verb,
        )

    def _subject(self, node: Node, verb: str = "") -> tuple[list[Choose], Cards, frozenset[str]]:
        """The step that chooses the cards, if one is needed; the cards; and the names that they depend on."""
        if node.data != "choice":
            return [], expressions.cards(node, self._bound), self._reads(node)
        choice = self._choice(node, verb)
        return [choice], lambda scope: scope.names[choice.name], frozenset({choice.name})

    def _do(self, name: Token | None, word: str, subject: Node, manners: Node, *, is_cost: bool) -> list[Step]:
        if word in ("draw", "foe.draw") and not parts(manners):
            reads, count = self._reads(subject), expressions.number(subject, self._bound)
            return [Draw(reads, self._bind(name), count=count, is_for_the_foe=word != "draw")]
        if word == "flip" and subject.data == "number" and is_cost and not name:
            return [Flip(count=int(parts(subject)[0]))]
        verb = looked_up(word, VERBS, "verb", also=["draw"])
        choosing, cards, reads = self._subject(subject, word if is_cost or verb.narrows else "")
        choosing = [replace(each, is_ordered=word in _ORDERED) for each in choosing]
        manner, reads = self._manner(word, manners), reads | self._reads(manners)
        return [*choosing, Do(reads, self._bind(name), verb=word, cards=cards, manner=manner, is_cost=is_cost)]

    def _manner(self, verb: str, node: Node) -> Manner:
        manner, allowed = Manner(), VERBS[verb].manners
        for each in parts(node):
            word = one_of(word_of(each), allowed, f"way to {verb}:")
            if (word in _MANNERS or word in _LINES) != (each.data == "word") or len(parts(each)) > 2:
                raise DeckcheckError(f"{quoted(word)} has the wrong number of things in brackets")
            if word in _LINES:
                manner = manner._replace(line=_LINES[word])
            elif word in _MANNERS:
                manner = manner._replace(**_MANNERS[word])  # type: ignore[arg-type]
            else:
                manner = manner._replace(unit=expressions.cards(parts(each)[1], self._bound))
        if allowed in (("onto",), ("under",)) and not manner.unit:
            raise DeckcheckError(f"{quoted(verb)} needs {allowed[0]}(...), with a unit")
        return manner

    def give(self, subject: Node, given: Node, until: Token | None) -> list[Step]:
        if not until:
            raise DeckcheckError(f"say until when: {listing(get_args(Duration), 'or')}")
        duration = cast(Duration, one_of(str(until), get_args(Duration), "duration"))
        is_for_the_player = _root_word(subject) == "you"
        choosing, cards, reads = self._subject(Tree("word", ["self"]) if is_for_the_player else subject)
        grants = tuple(self._grant(each) for each in parts(given) if each.data != "granted")
        skills = tuple(self._granted(parts(each)[0]) for each in parts(given) if each.data == "granted")
        if is_for_the_player:
            # It is no longer a skill of the card's, so what bars those leaves it alone.
            skills = tuple(replace(skill, tags=frozenset()) for skill in skills)
        return [
            *choosing,
            Give(
                reads | self._reads(given),
                cards=cards,
                grants=grants,
                skills=skills,
                until=duration,
                is_for_the_player=is_for_the_player,
            ),
        ]

    def _granted(self, node: Node) -> Skill:
        # An activated skill is used with no names bound.
        bound = () if parts(node)[1].data == "activated" else self._bound
        skill = _Compiler(self._text, self._line, self._emblem, self._origin, bound).skill(node)
        if skill.kind not in ("trigger", "constant", "activated"):
            raise DeckcheckError("a support skill or an innate one cannot be given")
        return skill


def _tokens(node: Node) -> list[str]:
    return [str(token) for token in node.scan_values(lambda each: isinstance(each, Token))]


def _require_open_cards(constant: Node) -> None:
    for node in constant.iter_subtrees():
        if node.data in ("filtered", "give") and (word := _root_word(parts(node)[0])) in HIDDEN_WORDS:
            raise DeckcheckError(f"a constant skill can count {quoted(word)}, but not look at it; try `cards[...] get`")


def _root_word(node: Node) -> str:
    return word_of(node) if node.data in ("word", "call") else ""


def _paying(cost: Steps) -> Steps:
    return (Pay(frozenset().union(*(step.reads for step in cost)), cost=cost),) if cost else ()


def _options_of(skill: Skill, options: Node) -> dict[str, Node]:
    given: dict[str, Node] = {}
    for option in parts(options):
        option = parts(option)[0] if option.data == "option" else option
        if option.data in given or option.data not in _OPTIONS[skill.kind]:
            raise DeckcheckError(f"{quoted(_KEYWORDS[option.data])} stands twice, or is not for this kind of skill")
        given[option.data] = option
    return given


def _modifier_arguments(kind: str, takes: str, nodes: list[Node]) -> tuple[int, frozenset[int | str]]:
    """The amount, and the other values."""
    given = [expressions.literal(node) for node in nodes]
    amount = given.pop()[1] if takes.endswith("amount") and given else 0
    wanted = _SORTS_TAKEN.get(takes.removesuffix(" and amount"))
    is_right = {sort for sort, _ in given} == ({wanted} if wanted else set()) and bool(nodes) == bool(takes)
    if not is_right or not isinstance(amount, int):
        raise DeckcheckError(f"{quoted(kind)} takes {takes or 'nothing'} in brackets")
    return amount, frozenset(each for _, each in given)
