"""The screen from the top down: the table, the chosen card, the last events, the menu and the keys."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from rich.console import Console
from rich.text import Text

from deckcheck.games.cipher.actions import PASS
from deckcheck.games.cipher.cards import Face
from deckcheck.games.cipher.dummy import DUMMY_ID
from deckcheck.games.cipher.match import YOU
from deckcheck.tui.playtest.board import board_rows
from deckcheck.tui.playtest.controls import HELP, Controls
from deckcheck.tui.playtest.frame import Chip, Frame, Row, flowed, padded, pages_of, plain_rows
from deckcheck.tui.playtest.menus import Choice
from deckcheck.tui.playtest.wording import costs_of, range_in_words
from deckcheck.tui.text import key_help, key_list, text

_FOOTER = {"h": "hint", "u": "undo", "t": "text", "l": "log", "w": "save", "g": "new", "?": "keys", "q": "leave"}
_MENU_ROWS, _FEWEST_ROWS, _MOST_CARD_ROWS = 3, 2, 9
# The status, three rules, the message and the keys.
_FIXED_ROWS = 6
_LAYOUT = Console()


def drawn(controls: Controls, width: int, height: int) -> Frame:
    frame = Frame(width)
    frame.rows = _page(controls, frame, height) if controls.page else _table(controls, frame, height)
    return frame


def _table(controls: Controls, frame: Frame, height: int) -> list[Row]:
    room = height - _FIXED_ROWS - _MENU_ROWS
    news = _news(controls)
    board = board_rows(controls, frame.width, room - len(news) - 2 * _FEWEST_ROWS) + news
    room -= len(board)
    footer = {"s": "by hand", **_FOOTER} if controls.match.has_cards_to_play_by_hand else _FOOTER
    card_rows = min(max(room // 2, 0), _MOST_CARD_ROWS)
    menu = controls.menu
    choices = _menu(controls, frame, menu.choices)
    menu_rows = max(len(choices), _FEWEST_ROWS)
    log_rows = max(room - card_rows + _MENU_ROWS - menu_rows, 0)
    title, about = _card(controls)
    card = _wrapped(about, frame.width)
    if len(card) > card_rows:
        title += "; t for the rest"
    log = _wrapped(map(text, controls.words.events(log_rows + 1)), frame.width, indent=10)
    return [
        _status(controls),
        *board,
        frame.rule(title),
        *padded(card, card_rows),
        frame.rule("Last events"),
        *padded(log[max(len(log) - log_rows, 0) :], log_rows),
        frame.rule(menu.title[:1].upper() + menu.title[1:], "bold yellow"),
        *padded(choices, menu_rows),
        [Chip(text(controls.message, "yellow"))],
        [Chip(key_help({key: does}) + Text("  "), partial(controls.press, key)) for key, does in footer.items()],
    ]


def _news(controls: Controls) -> list[Row]:
    """The bonuses that are in force, and the battle that is being fought."""
    bonuses = controls.words.bonuses()
    lines = [text("; ".join(bonuses), "green")] if bonuses else []
    return plain_rows([*lines, *(text(line, "bold") for line in controls.words.battle())])


def _status(controls: Controls) -> Row:
    match, board = controls.match, controls.match.table.board
    if board.phase == "set-up":
        when = "You go first" if board.active == YOU else "You go second"
    else:
        whose = "Your" if board.active == YOU else "The foe's"
        when = f"{whose} turn {board.fields[board.active].turn}"
    foe = "the dummy" if match.foe.is_dummy else f"the pilot's {controls.words.short_name(match.foe.main.face)}"
    return [
        Chip(
            text(f" {when} ", "bold reverse") + text(f"  against {foe}, seed {match.seed}", "not bold not reverse dim")
        )
    ]


def _card(controls: Controls) -> tuple[str, list[Text]]:
    """A card's name, figures and skills: those of the one whose skill asks something, or else of the chosen one."""
    question = controls.match.view.question
    run = question.run if question and controls.is_cursor_at_rest else None
    chosen = run.card if run else controls.chosen
    if not chosen or chosen.face.id == DUMMY_ID:
        return "The dummy", [text("It never attacks, evades or deploys. It flips 10, 10, 20, 20 or 30.")]
    card = chosen.face
    skills = [
        text(line.text) if line.is_played else text("* ", "bold yellow") + text(line.text, "not bold default")
        for line in controls.words.skills(card)
    ]
    if run and run.skill in card.skills:
        return controls.words.name(card), skills[run.skill.line - 1 : run.skill.line]
    figures = text(_figures(card, len(controls.match.table.board.under.get(chosen, ()))), "cyan")
    bonuses = [text(line, "green") for line in controls.words.bonuses(chosen)]
    return controls.words.name(card), [figures, *skills, *bonuses]


def _figures(card: Face, below: int) -> str:
    figures = [
        "/".join(sorted(card.colors)) or "no colour",
        f"cost {costs_of(card)}",
        f"attack {card.attack}",
        f"support {card.support}",
        f"range {range_in_words(card.range)}",
    ]
    if below:
        figures.append(f"{below} below it")
    return "  ".join(figures)


def _menu(controls: Controls, frame: Frame, choices: list[Choice]) -> list[Row]:
    """One page of the choices, numbered, and the way on or back."""
    closing = []
    if controls.opened:
        closing.append(_key_chip(controls, "Esc", "back"))
    elif controls.can_pass:
        closing.append(
            _key_chip(controls, "n" if controls.match.table.question else "Space", controls.words.action(PASS))
        )
    elif controls.match.table.is_over:
        closing += [_key_chip(controls, "g", "a new game"), _key_chip(controls, "r", "this deal again")]
    more = _key_chip(controls, "0", "more")
    pages: list[list[Chip]] = [[]]
    for choice in choices:
        with_it = [*pages[-1], _choice_chip(controls, len(pages[-1]) + 1, choice), more, *closing]
        if pages[-1] and (len(pages[-1]) == 9 or len(flowed(with_it, frame.width)) > _MENU_ROWS):
            pages.append([])
        pages[-1].append(_choice_chip(controls, len(pages[-1]) + 1, choice))
    page = pages[controls.turned % len(pages)]
    frame.numbered = {str(number): chip.on_click for number, chip in enumerate(page, 1) if chip.on_click}
    return flowed([*page, more, *closing] if len(pages) > 1 else [*page, *closing], frame.width)


def _choice_chip(controls: Controls, number: int, choice: Choice) -> Chip:
    label = text("y" if controls.is_a_yes_or_no else str(number), "bold yellow") + text(
        f" {choice.label}   ", "not bold default"
    )
    return Chip(label, partial(controls.pick, choice))


def _key_chip(controls: Controls, key: str, does: str) -> Chip:
    return Chip(key_help({key: does}) + Text("   "), partial(controls.press, "escape" if key == "Esc" else key.lower()))


def _page(controls: Controls, frame: Frame, height: int) -> list[Row]:
    if controls.page == "help":
        title, lines = "Keys and signs", list(key_list(HELP).split())
    elif controls.page == "log":
        title, lines = "The log", list(map(text, controls.words.events()))
    else:
        title, lines = _card(controls)
    rows, size = _wrapped(lines, frame.width, indent=2 if controls.page == "text" else 10), max(height - 2, 1)
    pages = pages_of(rows, size)
    if controls.page == "log":
        pages[-1] = rows[-size:]  # It opens there, so that page is a full one.
    number = controls.turned % len(pages)
    footer = [_key_chip(controls, "Esc", "back")]
    if len(pages) > 1:
        title += f", page {number + 1} of {len(pages)}"
        footer += [_key_chip(controls, "Up", "earlier"), _key_chip(controls, "Down", "later")]
    return [frame.rule(title), *padded(pages[number], height - 2), footer]


def _wrapped(paragraphs: Iterable[Text], width: int, indent: int = 2) -> list[Row]:
    """Each paragraph's lines. Those after its first are set in."""
    lines = []
    for paragraph in paragraphs:
        if paragraph.cell_len <= width:
            lines.append(paragraph)
        else:
            first, *others = paragraph.wrap(_LAYOUT, max(width - indent, 1))
            lines += [first, *(Text(" " * indent) + line for line in others)]
    return plain_rows(lines)
