"""Reads the proxies' XML into the sections of the reference, for the manual and the help.

ParaView ignores the <Array> elements of an <OutputPort>: they are there for this.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

FOLDER = Path(__file__).parent
ORDER = [
    *("ParticleTracer", "Emitters", "FTLE", "MapToSeeds", "CompareTraces", "KeyFrameReducer"),
    *("BSplineInterpolator", "ModelFile", "Representations", "DecimateTetrahedra"),
    *("TetGenReader", "SyntheticFlow", "SyntheticStructure"),
]
PUBLIC_GROUPS = ["filters", "sources", "writers", "representations", "kineflow_emitters"]

# A name, its default or its place, and its meaning. Code is between backticks.
Row = tuple[str, str, str]


@dataclass
class Table:
    caption: str
    heads: Row
    rows: list[Row]


@dataclass
class Section:
    group: str
    name: str
    title: str
    text: str
    tables: list[Table]


def definitions() -> Iterator[tuple[str, Element]]:
    """Every proxy of the plugin, with its group."""
    for file in sorted(FOLDER.glob("*.xml"), key=lambda file: ORDER.index(file.stem)):
        text = file.read_text()
        for fragment in FOLDER.glob("fragments/*.xml"):
            text = text.replace(f"@{fragment.stem}@", fragment.read_text())
        for group in fromstring(text):
            yield from ((group.attrib["name"], proxy) for proxy in group if "class" in proxy.attrib)


def words_of(element: Element | None) -> str:
    return " ".join("".join(element.itertext()).split()) if element is not None else ""


def documentation_of(element: Element) -> str:
    return words_of(element.find("Documentation"))


def own_properties_of(proxy: Element) -> list[Element]:
    return [child for child in proxy if child.tag.endswith("Property")]


def properties_of(proxy: Element, proxies: dict[str, Element]) -> list[Element]:
    """Those that a user sets or reads, with the ones of an emitter's base and of a subproxy."""
    found = own_properties_of(proxy)
    if proxy.get("base_proxygroup") == "kineflow_emitters":
        found = own_properties_of(proxies[proxy.attrib["base_proxyname"]]) + found
    for inner in proxy.iterfind("SubProxy"):
        exposed = {entry.get("name") for entry in inner.iterfind("ExposedProperties/Property")}
        for part in inner.iterfind("Proxy"):
            owned = own_properties_of(proxies[part.attrib["proxyname"]])
            found += [entry for entry in owned if entry.get("name") in exposed]
    return [
        entry
        for entry in found
        if not entry.get("is_internal")
        and (entry.get("panel_visibility") != "never" or entry.attrib["name"].startswith("File"))
    ]


def choices_of(entry: Element, proxies: dict[str, Element]) -> list[str]:
    """The default comes first."""
    entries = entry.findall("EnumerationDomain/Entry")
    entries.sort(key=lambda choice: choice.get("value") != entry.get("default_values"))
    return [choice.attrib["text"] for choice in entries] + [
        proxies.get(choice.attrib["name"], choice).get("label", choice.attrib["name"])
        for choice in entry.iterfind("ProxyListDomain/Proxy")
    ]


def row_of(entry: Element, proxies: dict[str, Element]) -> Row:
    name, text = f"`{entry.attrib['name']}`", documentation_of(entry)
    values = entry.get("default_values", "").split()
    if entry.get("information_only"):
        return name, "read only", text
    if choices := [f"`'{choice}'`" for choice in choices_of(entry, proxies)]:
        return name, choices[0], f"Or {', '.join(choices[1:])}. {text}"
    if not values or "default_values_delimiter" in entry.attrib:
        return name, "", text
    if entry.tag == "StringVectorProperty":
        return name, f"`'{values[0]}'`", text
    return name, f"`[{', '.join(values)}]`" if values[1:] else f"`{values[0]}`", text


def tables_of(proxy: Element, proxies: dict[str, Element]) -> Iterator[Table]:
    rows = [row_of(entry, proxies) for entry in properties_of(proxy, proxies)]
    yield Table("", ("Property", "Default", "Meaning"), rows)
    for port in proxy.iterfind("OutputPort"):
        yield Table(
            f"Port {port.get('index')}, {port.get('name')}. {documentation_of(port)}",
            ("Array", "On", "Meaning"),
            [
                (f"`{array.get('name')}`", array.attrib["on"], words_of(array))
                for array in port.iterfind("Array")
            ],
        )


def sections() -> Iterator[Section]:
    proxies = {proxy.attrib["name"]: proxy for _, proxy in definitions()}
    for group, proxy in definitions():
        name, label = proxy.attrib["name"], proxy.get("label")
        if group not in PUBLIC_GROUPS or not label or not properties_of(proxy, proxies):
            continue
        usage = {
            "kineflow_emitters": f"`tracer.Emitter = '{label}'`",
            "representations": f"`display.Representation = '{label}'`",
            "writers": "`SaveData('x.kfm')`",
        }.get(group, f"`{name}()`")
        title = f"{label} emitter" if group == "kineflow_emitters" else label
        text = f"{usage}. {documentation_of(proxy)}"
        yield Section(group, name, title, text, list(tables_of(proxy, proxies)))
