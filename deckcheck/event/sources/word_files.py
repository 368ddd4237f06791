"""The text of a .docx file as a reader sees it. mammoth knows only one way to strike text out, and none to hide it."""

from __future__ import annotations

from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from deckcheck.errors import DeckcheckError
from deckcheck.event.sources.html_text import text_of_html
from deckcheck.files.archives import Archive, UnpackLimit, damaged_error
from deckcheck.files.inputs import MEGABYTE
from deckcheck.language import tr

_MOST_MEGABYTES_OF_XML, _DEEPEST_STYLE = 2, 10
_MARGINS = ("word/comments", "word/header", "word/footer")
# Whether text is hidden (`vanish`) or struck out (`strike`, `dstrike`), as far as a style or a run says.
Marks = dict[str, bool]


def text_of_docx(data: bytes, path: str, unpack_limit: UnpackLimit) -> tuple[str, list[str]]:
    """Its text, and that of its comments, headers and footers."""
    import mammoth

    archive = Archive(data, path, unpack_limit)
    members = [member for member in archive.members if member.filename.endswith((".xml", ".rels"))]
    if sum(member.file_size for member in members) > _MOST_MEGABYTES_OF_XML * MEGABYTE:
        raise DeckcheckError(tr("it unpacks to over the limit of {count} MB", count=_MOST_MEGABYTES_OF_XML), path)
    parts = {member.filename: archive.read(member, path) for member in members}
    try:
        document = _as_seen(parts)
        html = mammoth.convert_to_html(document, convert_image=lambda _: [], ignore_empty_paragraphs=False).value
        margins = [fromstring(content) for name, content in parts.items() if name.startswith(_MARGINS)]
    except Exception:  # A damaged document raises errors of many kinds.
        raise damaged_error(path) from None
    paragraphs = (paragraph for margin in margins for paragraph in margin.iterfind(".//{*}p"))
    texts = ("".join(run.text or "" for run in paragraph.iterfind(".//{*}t")) for paragraph in paragraphs)
    return text_of_html(html), list(filter(str.strip, texts))


def _as_seen(parts: dict[str, bytes]) -> BytesIO:
    """The document without its hidden text, and with all that is struck out marked in the plain way."""
    all_styles = fromstring(parts.get("word/styles.xml", b"<styles/>")).iterfind("{*}style")
    styles = {_attribute(style, "styleId"): style for style in all_styles}
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            if name.startswith("word/document") and name.endswith(".xml"):
                root = fromstring(content)
                for paragraph in root.iterfind(".//{*}p"):
                    _mark_runs(paragraph, styles)
                content = tostring(root)
            archive.writestr(name, content)
    return packed


def _mark_runs(paragraph: Element, styles: dict[str, Element]) -> None:
    inherited = _marks_of_style(paragraph.find("{*}pPr/{*}pStyle"), styles)
    for run in paragraph.findall(".//{*}r"):
        marks = inherited | _marks_of_style(run.find("{*}rPr/{*}rStyle"), styles) | _marks_of(run)
        if marks.get("vanish"):
            run.clear()
        elif marks.get("strike") or marks.get("dstrike"):
            namespace = run.tag.removesuffix("r")
            run.insert(0, Element(f"{namespace}rPr"))
            SubElement(run[0], f"{namespace}strike")


def _marks_of_style(reference: Element | None, styles: dict[str, Element]) -> Marks:
    marks: Marks = {}
    for _ in range(_DEEPEST_STYLE):
        if reference is None or (style := styles.get(_attribute(reference, "val"))) is None:
            break
        marks, reference = _marks_of(style) | marks, style.find("{*}basedOn")
    return marks


def _marks_of(owner: Element) -> Marks:
    found = {name: owner.find(f"{{*}}rPr/{{*}}{name}") for name in ("vanish", "strike", "dstrike")}
    return {
        name: _attribute(mark, "val") not in ("0", "false", "off") for name, mark in found.items() if mark is not None
    }


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")
