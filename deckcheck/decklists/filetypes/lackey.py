"""LackeyCCG's .dek, which has one card element for each copy, and its text lists."""

from __future__ import annotations

import re
from collections import Counter
from html import escape
from typing import NamedTuple
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from deckcheck.cards.catalog import Catalog
from deckcheck.cards.names import name_key
from deckcheck.deck.deck import Entry, too_many_cards_error
from deckcheck.deck.references import Reference, reference_to, resolve
from deckcheck.decklists.document import Document
from deckcheck.decklists.filetypes.base import Reader, entries_to_write, in_zone, structured_line
from deckcheck.decklists.filetypes.printings import CIPHER, printing_for, printings_by_id, require_cipher
from deckcheck.decklists.reading import Reading, ReadLine
from deckcheck.errors import DeckcheckError
from deckcheck.files.text import MAX_NESTING, normalized
from deckcheck.language import tr
from deckcheck.phrases import with_detail

PLUG_IN = "FECipher0"
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")
# Older files name a DTD, which is never fetched. One with declarations of its own is still refused.
_DOCTYPE = re.compile(r"""<!DOCTYPE\s+deck(?:\s+(?:SYSTEM|PUBLIC)(?:\s+(?:"[^"]*"|'[^']*')){1,2})?\s*>""")
_ART_MARK = re.compile(r"\s?(?:\+X?|\((?:P\d?|RP|V\d)\)| [ABC])$")


def recognises(text: str) -> bool:
    return text[:200].lstrip().startswith(("<deck", "<?xml", "<!DOCTYPE deck"))


class _CardElement:
    def __init__(self, line: int, zone: str) -> None:
        self.line, self.zone = line, zone
        self.name = self.image = ""


class LackeyReader(Reader):
    """Also the XML parser's target: `start`, `data` and `end` are called as it goes."""

    def __init__(self, text: str, path: str, limit: int) -> None:
        super().__init__(text, path, limit)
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
            raise self._error(
                tr("XML entities and DTDs are not allowed in a deck; save it again from LackeyCCG")
            ) from None
        except ParseError as error:
            cause = with_detail(tr("not valid XML, or cut off"), ErrorString(error.code))
            raise DeckcheckError(cause, path, error.position[0]) from None
        self.game = self.game.strip() or CIPHER

    def _error(self, cause: str) -> DeckcheckError:
        return DeckcheckError(cause, self.path, self._expat.CurrentLineNumber)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2].lower()
        self._open.append(tag)
        if self._open[0] != "deck":
            raise self._error(tr("not a LackeyCCG deck: it starts with <{tag}>, not <deck>", tag=tag[:40]))
        if len(self._open) > MAX_NESTING:
            raise self._error(tr("elements are nested deeper than the limit of {limit}", limit=MAX_NESTING))
        if tag == "superzone":
            self._zone = attributes.get("name", "")
        elif tag == "game":
            self.game_line = self._expat.CurrentLineNumber
        elif tag == "card":
            if attributes or "section" in self._open:
                raise self._error(tr("this XML is not a LackeyCCG deck; export the deck as text"))
            self.cards.append(_CardElement(self._expat.CurrentLineNumber, self._zone))
            if len(self.cards) > self.limit:
                raise too_many_cards_error(self.limit)
        elif self._open[-2:] == ["card", "name"]:
            self.cards[-1].image = normalized(attributes.get("id", ""))
        elif self._open[-2:-1] == ["superzone"]:
            raise self._error(tr("a zone holds only <card> elements, not <{tag}>", tag=tag[:40]))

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
        settings = [structured_line(1, Reading("name", title))] if title else []
        return settings + [_read(catalog, card) for card in self.cards]


def _read(catalog: Catalog, card: _CardElement) -> ReadLine:
    return in_zone(
        card.line, reference_by_image(catalog, " ".join(normalized(card.name).split()), card.image), card.zone
    )


def reference_by_image(catalog: Catalog, name: str, image: str) -> Reference:
    """The card that has this image in LackeyCCG, if the name agrees; else the card of that name and number."""
    # The plug-in leaves off the .png that the card list has.
    sharing = printings_by_id(catalog, "lackey").get(image.removesuffix(".png") + ".png", ())
    # A starter deck's printing has the image of the booster's, which is the one that the image is named for.
    for card, code in sorted(sharing, key=lambda found: not image.startswith(found.code.replace("+", "plus") + "_")):
        lackey_names = {name_key(printing.ids.get("lackey-name", "")) for printing in card.printings}
        if not name or name_key(name) in lackey_names:
            return reference_to(card, name, code)
    name = _ART_MARK.sub("", name)
    codes = catalog.codes_in(image.replace("plus", "+"))
    return resolve(catalog, f"{name} ({codes[0].number})".strip() if codes else name or image)


class LackeyPrinting(NamedTuple):
    """A printing as LackeyCCG knows it."""

    name: str
    image: str

    @classmethod
    def of(cls, catalog: Catalog, entry: Entry, title: str = "LackeyCCG") -> LackeyPrinting:
        ids = printing_for(catalog, entry, "lackey", title).ids
        return cls(ids.get("lackey-name", entry.card.name), ids["lackey"])

    @property
    def set(self) -> str:
        return self.image[:3]


def write(document: Document) -> str:
    require_cipher(document, "LackeyCCG")
    leader, rows, _ = entries_to_write(document.deck)
    lines = ['<deck version="0.8">', "\t<meta>", f"\t\t<game>{PLUG_IN}</game>", "\t</meta>"]
    for zone, entries in (("Deck", rows), ("MC", [leader] if leader else [])):
        lines.append(f'\t<superzone name="{zone}">')
        for entry in entries:
            printing = LackeyPrinting.of(document.catalog, entry)
            name = f'<name id="{escape(printing.image)}">{escape(printing.name, quote=False)}</name>'
            lines += [f"\t\t<card>{name}<set>{escape(printing.set)}</set></card>"] * entry.copies
        lines.append("\t</superzone>")
    return "\n".join([*lines, "</deck>", ""])


def write_text(document: Document) -> str:
    require_cipher(document, "LackeyCCG")
    leader, rows, _ = entries_to_write(document.deck)
    copies: Counter[str] = Counter()
    for entry in rows:
        copies[LackeyPrinting.of(document.catalog, entry).name] += entry.copies
    lines = [f"{count}\t{name}" for name, count in copies.items()]
    lines += ["MC:", f"1\t{LackeyPrinting.of(document.catalog, leader).name}"] if leader else []
    return "\n".join(lines) + "\n"
