"""LackeyCCG's .dek, as the Decksteria plug-in writes it: one card element for each copy."""

from __future__ import annotations

import re
from dataclasses import dataclass
from html import escape

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import key
from deckcheck.deck.deck import MAX_CARDS, too_many_cards
from deckcheck.deck.references import Reference, reference_to, resolve
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.base import Reader, as_written, one_card, rows_to_write
from deckcheck.decklists.filetypes.printings import printing_for, printings_by_id
from deckcheck.decklists.reading import Reading, ReadLine
from deckcheck.decklists.text.vocabulary import topics_of
from deckcheck.files.text import plain
from deckcheck.findings import MAX_NESTING, DeckcheckError

GAME, PLUG_IN = "cipher", "FECipher0"
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")
# Older files name a DTD, which is never fetched. One with declarations of its own is still refused.
_DOCTYPE = re.compile(r"""<!DOCTYPE\s+deck(?:\s+(?:SYSTEM|PUBLIC)(?:\s+(?:"[^"]*"|'[^']*')){1,2})?\s*>""")
_ART_MARK = re.compile(r"\s?(?:\+X?|\((?:P\d?|RP|V\d)\)| [ABC])$")


def recognises(text: str) -> bool:
    return text[:200].lstrip().startswith(("<deck", "<?xml", "<!DOCTYPE deck"))


@dataclass
class _CardElement:
    line: int
    zone: str
    name: str = ""
    image: str = ""


class LackeyReader(Reader):
    """Also the XML parser's target: `start`, `data` and `end` are called as it goes."""

    def __init__(self, text: str, path: str) -> None:
        from defusedxml import DefusedXmlException
        from defusedxml.ElementTree import DefusedXMLParser, ParseError

        super().__init__(text, path)
        self.cards: list[_CardElement] = []
        self._open: list[str] = []
        self._zone = ""
        self._title: list[str] = []
        parser = DefusedXMLParser(target=self, forbid_dtd=True)
        self._expat = parser.parser
        try:
            # The text is decoded already, whatever encoding its declaration names.
            text = re.sub(r"^(\s*)<\?xml[^>\n]*>", r"\1", re.sub("[\xa0\u3000]", " ", text))
            text = _DOCTYPE.sub(lambda line: "\n" * line[0].count("\n"), text, count=1)
            parser.feed(_BARE_AMPERSAND.sub("&amp;", text))
            parser.close()
        except DefusedXmlException:
            raise self._error("XML entities and DTDs are not allowed in a deck; save it again from LackeyCCG") from None
        except ParseError as error:
            cause = f"not valid XML, or cut off: {str(error).partition(': line')[0]}"
            raise DeckcheckError(cause, path, error.position[0]) from None
        self.game = self.game.strip() or GAME

    def _error(self, cause: str) -> DeckcheckError:
        return DeckcheckError(cause, self.path, self._expat.CurrentLineNumber)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2].lower()
        self._open.append(tag)
        if self._open[0] != "deck":
            raise self._error(f"not a LackeyCCG deck: it starts with <{tag[:40]}>, not <deck>")
        if len(self._open) > MAX_NESTING:
            raise self._error(f"elements are nested deeper than the limit of {MAX_NESTING}")
        if tag == "superzone":
            self._zone = attributes.get("name", "")
        elif tag == "game":
            self.game_line = self._expat.CurrentLineNumber
        elif tag == "card":
            self.cards.append(_CardElement(self._expat.CurrentLineNumber, self._zone))
            if len(self.cards) > MAX_CARDS:
                raise too_many_cards()
        elif self._open[-2:] == ["card", "name"]:
            self.cards[-1].image = plain(attributes.get("id", ""))
        elif self._open[-2:-1] == ["superzone"]:
            raise self._error(f"a zone holds only <card> elements, not <{tag[:40]}>")

    def data(self, text: str) -> None:
        if self._open[-2:] == ["card", "name"]:
            self.cards[-1].name += text
        elif self._open[-1] == "game":
            self.game += text
        elif self._open[-2:] == ["meta", "title"]:
            self._title.append(text)

    def end(self, tag: str) -> None:
        self._open.pop()

    def read(self, catalog: Catalog) -> list[ReadLine]:
        title = " ".join("".join(self._title).split())
        return [as_written(1, Reading("name", title))] * bool(title) + [_read(catalog, card) for card in self.cards]


def _read(catalog: Catalog, card: _CardElement) -> ReadLine:
    reference = _reference(catalog, " ".join(plain(card.name).split()), card.image)
    topics = topics_of(card.zone) if card.zone not in ("", "Deck") else {"deck"}
    if topics & {"leader", "other_leader"}:
        return as_written(card.line, one_card(reference, role="named"))
    if topics & {"deck", "cards"} or key(card.zone) == "maindeck":
        return as_written(card.line, one_card(reference))
    aside = one_card(reference, is_aside=True)
    return as_written(card.line, *([aside] if topics & {"aside", "aside_if_alone"} else [aside, one_card(reference)]))


def _reference(catalog: Catalog, name: str, image: str) -> Reference:
    # The plug-in leaves off the .png that the card list has.
    for card, code in printings_by_id(catalog, "lackey").get(image.removesuffix(".png") + ".png", ()):
        if any(key(printing.ids.get("lackey-name", "")) == key(name) for printing in card.printings):
            return reference_to(card, name, code)
    name = _ART_MARK.sub("", name)
    codes = catalog.codes_in(image.replace("plus", "+"))
    return resolve(catalog, f"{name} ({codes[0].number})".strip() if codes else name)


def write(document: Document) -> str:
    deck = document.deck
    if deck.game.id != GAME:
        raise DeckcheckError("a LackeyCCG file holds only a Fire Emblem Cipher deck")
    leader, rows, _ = rows_to_write(deck)
    lines = ['<deck version="0.8">', "\t<meta>", f"\t\t<game>{PLUG_IN}</game>", "\t</meta>"]
    for zone, cards in (("Deck", rows), ("MC", [leader] if leader else [])):
        lines.append(f'\t<superzone name="{zone}">')
        for entry in cards:
            printing = printing_for(deck.catalog, entry, "lackey", "LackeyCCG")
            ids = printing.ids
            name = escape(ids.get("lackey-name", entry.card.name), quote=False)
            card_set = escape(str(printing.facts.get("set", "")))
            lines += [
                f'\t\t<card><name id="{escape(ids["lackey"])}">{name}</name><set>{card_set}</set></card>'
            ] * entry.copies
        lines.append("\t</superzone>")
    return "\n".join([*lines, "</deck>", ""])
