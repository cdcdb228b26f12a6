"""Nested data, whether it was written as JSON or by indentation, as fields with labels and subjects."""

from dataclasses import dataclass, field

from groundrule.policy.records.fields import Field, link_record
from groundrule.policy.records.tables import label_rows

_MOST_LABELS = 8
_ROW_KEYS = ("rows", "data", "values")
_HEADER_KEYS = ("column", "col", "header", "field", "key", "schema")


@dataclass(eq=False)
class Node:
    """A value, or a list or mapping of other nodes."""

    key: Field | None = None
    value: Field | None = None
    children: list[Node] = field(default_factory=list)
    is_list: bool = False

    @property
    def values(self) -> list[Field]:
        return [child.value for child in self.children if child.value]

    @property
    def is_row(self) -> bool:
        return self.is_list and 0 < len(self.values) == len(self.children)


def label_tree(root: Node) -> None:
    """Give each value the keys above it as labels, and the subjects of the records that it is in."""
    pending: list[tuple[Node, Node, tuple[Field, ...], tuple[Field, ...]]] = [(root, root, (), ())]
    headers: dict[Node, dict[int, list[Field]]] = {}
    while pending:
        node, parent, labels, subjects = pending.pop()
        labels = _under(labels, node)
        for child in node.children:
            if child.value:
                child.value.labels = _under(labels, child)
                child.value.subjects = subjects

        rows = [child for child in node.children if child.is_row]
        if node.is_list and rows:
            _label_table(rows, headers.get(parent, {}), labels, subjects)
        elif not node.is_list:
            subjects = link_record(node.values, subjects)
            headers[node] = _headers(node)
            rows = _label_columns(rows, labels, subjects)

        done = set(rows)
        for child in node.children:
            if child.children and child not in done:
                pending.append((child, node, labels, subjects))


def _under(labels: tuple[Field, ...], node: Node) -> tuple[Field, ...]:
    if node.key:
        return (*labels, node.key)[-_MOST_LABELS:]
    return labels


def _headers(mapping: Node) -> dict[int, list[Field]]:
    """Lists such as "columns": ["name", "salary"] or "columns": [{"name": "salary"}], by their length."""
    headers = {}
    for child in mapping.children:
        if child.is_list and child.key and child.key.text.lower().startswith(_HEADER_KEYS):
            names = child.values or [column.values[0] for column in child.children if column.values]
            headers[len(names)] = names
    return headers


def _label_table(
    nodes: list[Node], headers: dict[int, list[Field]], labels: tuple[Field, ...], subjects: tuple[Field, ...]
) -> None:
    """A list of lists, whose header is beside it or is its first row."""
    rows = [node.values for node in nodes]
    header = headers.get(len(rows[0]), [])
    if header and labels and labels[-1].text.lower() in _ROW_KEYS:
        labels = labels[:-1]
    if not header and len(rows) > 1 and all(cell.quote and cell.text[:1].isalpha() for cell in rows[0]):
        header = rows.pop(0)
    for cell in header:
        cell.role = "label"
    for row in rows:
        for cell in row:
            cell.labels = labels
    label_rows(header, rows, subjects)


def _label_columns(nodes: list[Node], labels: tuple[Field, ...], subjects: tuple[Field, ...]) -> list[Node]:
    """Lists of one length side by side are a table's columns. Returns them, or nothing if they aren't."""
    if len(nodes) < 2 or len({len(node.children) for node in nodes}) > 1:
        return []
    for node in nodes:
        for cell in node.values:
            cell.labels = _under(labels, node)
    for row in zip(*(node.values for node in nodes), strict=True):
        link_record(row, subjects)
    return nodes
