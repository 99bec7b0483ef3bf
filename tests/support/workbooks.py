"""Workbooks in each format, from sheets given as rows. A sheet whose name starts with _ is hidden."""

import zipfile
from io import BytesIO
from xml.sax.saxutils import escape

import xlwt
from openpyxl import Workbook


def xlsx(sheets):
    workbook, data = Workbook(), BytesIO()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name[0] == "_" else "visible"
        for row in rows:
            sheet.append(row)
    workbook.save(data)
    return data.getvalue()


def xls(sheets):
    workbook, data = xlwt.Workbook(), BytesIO()
    for name, rows in sheets.items():
        sheet = workbook.add_sheet(name)
        sheet.visibility = int(name[0] == "_")
        for down, row in enumerate(rows):
            for across, value in enumerate(row):
                if value is not None:
                    sheet.write(down, across, value)
    workbook.save(data)
    return data.getvalue()


def ods_cell(value, times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if isinstance(value, str):
        return f'{start} office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
    return f"{start}/>" if value is None else f'{start} office:value-type="float" office:value="{value}"/>'


def ods_row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods(sheets):
    """A row may also be given as XML."""
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{"hidden" if name[0] == "_" else "shown"}">'
        + "".join(row if isinstance(row, str) else ods_row("".join(map(ods_cell, row))) for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:automatic-styles><style:style style:name="hidden" '
            'style:family="table"><style:table-properties table:display="false"/></style:style>'
            f"</office:automatic-styles><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()
