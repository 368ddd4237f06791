"""Small zips and workbooks, written by hand."""

import zipfile
from html import escape
from io import BytesIO


def zipped(files):
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def xlsx(more="", **sheets):
    def cell(row, column, value):
        place = f'r="{chr(65 + column)}{row}"'
        if isinstance(value, int):
            return f"<c {place}><v>{value}</v></c>"
        return f'<c {place} t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    def sheet(rows):
        cells = ("".join(cell(number, *each) for each in enumerate(row)) for number, row in enumerate(rows, 1))
        body = "".join(f'<row r="{number}">{row_xml}</row>' for number, row_xml in enumerate(cells, 1))
        return f"<worksheet><sheetData>{body}{more}</sheetData></worksheet>"

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    names = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in enumerate(sheets, 1))
    links = "".join(
        f'<Relationship Id="r{n}" Type="{office}/worksheet" Target="worksheets/{n}.xml"/>'
        for n in range(1, len(sheets) + 1)
    )
    root = f'<Relationship Id="r" Type="{office}/officeDocument" Target="xl/workbook.xml"/>'
    files = {
        "_rels/.rels": f"<Relationships>{root}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    return zipped(files | {f"xl/worksheets/{n}.xml": sheet(rows) for n, rows in enumerate(sheets.values(), 1)})


def ods(rows, more=""):
    def cell(value):
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    rest = '<table:table-cell table:number-columns-repeated="1000"/>'
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}{rest}</table:table-row>" for row in rows)
    body += f'<table:table-row table:number-rows-repeated="1000000">{rest}{more}</table:table-row>'
    table = f'<table:table table:name="Sheet">{body}</table:table>'
    content = f"<office:document-content><office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": content + "</office:document-content>",
        }
    )
