"""Usage: python3 xml/write_reference.py > docs/reference.md"""

import sys
from collections.abc import Iterator

from reference import Row, Table, sections

INTRODUCTION = """# Reference

Every filter, reader, source and representation, by its names in `paraview.simple`. The panels show
the same names with spaces, and the same text as tooltips and under their **?** button.

- Times are in the data's unit of time, and lengths in the mesh's. Switches are 0 or 1.
- `NAME` stands for the name of an array.
- A script calls `UpdatePipelineInformation()` before it reads a read-only property.
- [Limits](limits.md) lists the sizes past which input is refused.

This page is made from `xml/` by `python3 xml/write_reference.py > docs/reference.md`.
"""


def link_to(title: str) -> str:
    return f"[{title}](#{title.lower().replace(' ', '-')})"


def lines_of(table: Table, title: str, homes: dict[Row, str]) -> Iterator[str]:
    """A row that an earlier section has is only named."""
    shared: dict[str, list[str]] = {}
    own = []
    for row in table.rows:
        if homes.setdefault(row, title) == title:
            own.append(row)
        else:
            shared.setdefault(homes[row], []).append(row[0])
    if table.caption:
        yield f"{table.caption}\n"
    if own:
        yield from (f"| {' | '.join(row)} |" for row in [table.heads, ("---",) * 3, *own])
        yield ""
    for home, names in shared.items():
        yield f"As in {link_to(home)}: {', '.join(names)}.\n"


def markdown() -> str:
    homes: dict[Row, str] = {}
    lines = [INTRODUCTION, *(f"- {link_to(section.title)}" for section in sections()), ""]
    for section in sections():
        lines += [f"## {section.title}\n", f"{section.text}\n"]
        for table in section.tables:
            lines += lines_of(table, section.title, homes)
    return "\n".join(lines).rstrip() + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(markdown().encode())
