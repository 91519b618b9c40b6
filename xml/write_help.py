"""Usage: write_help.py FOLDER. Writes the pages of ParaView's help browser."""

import html
import re
import sys
from pathlib import Path

from reference import Row, Table, sections

INTRODUCTION = (
    "Kineflow traces particles through flows that change in time, and reduces, plays and saves "
    "long series. Select a dataset, and use the Kineflow toolbar or Filters > Kineflow. The "
    "manual, with a page for each task, is `README.md` and `docs` in the source, or in "
    "`share/doc/Kineflow` of a package."
)


def marked_up(text: str) -> str:
    return re.sub("`(.*?)`", r"<code>\1</code>", html.escape(text))


def row_in_html(row: Row, tag: str) -> str:
    cells = (
        f'<{tag} align=left width="{width}%">{marked_up(cell)}</{tag}>'
        for cell, width in zip(row, (22, 15, 63), strict=True)
    )
    return f"<tr>{''.join(cells)}</tr>\n"


def table_in_html(table: Table) -> str:
    caption = f"<p>{marked_up(table.caption)}</p>\n" if table.caption else ""
    if not table.rows:
        return caption
    rows = row_in_html(table.heads, "th") + "".join(row_in_html(row, "td") for row in table.rows)
    return f'{caption}<table border=1 cellspacing=0 cellpadding=4 width="100%">\n{rows}</table>\n'


def write_page(file: Path, title: str, text: str, body: str) -> None:
    file.write_text(
        f'<html><head><meta charset="utf-8"><title>{title}</title></head>\n'
        f"<body><h1>{title}</h1>\n<p>{marked_up(text)}</p>\n{body}</body></html>\n",
        encoding="utf-8",
    )


def write_help(folder: Path) -> None:
    links = ""
    for section in sections():
        page = f"{section.group}.{section.name}.html"  # where the panel's ? button looks
        body = "".join(map(table_in_html, section.tables))
        back = '<p><a href="index.html">All of Kineflow</a></p>\n'
        write_page(folder / page, section.title, section.text, body + back)
        links += f'<li><a href="{page}">{section.title}</a></li>\n'
    write_page(folder / "index.html", "Kineflow", INTRODUCTION, f"<ul>\n{links}</ul>\n")


if __name__ == "__main__":
    write_help(Path(sys.argv[1]))
