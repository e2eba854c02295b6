"""Reads the YAML and JSON files in which profiles and missions are written."""

from pathlib import Path
from typing import Any

import yaml

MAX_FILE_BYTES = 64_000
MAX_DEPTH = 16
MAX_VALUES = 20_000


class _Loader(yaml.SafeLoader):
    """Refuses what PyYAML lets through: deep nesting, and a key given twice."""

    _depth = 0

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ValueError(f"nested more than {MAX_DEPTH} deep")
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise ValueError(f"line {key.start_mark.line + 1}: {key.value} is given twice")
                seen.add(key.value)
        return node

    def construct_document(self, node: yaml.Node) -> Any:
        _refuse_expansion(node)
        return super().construct_document(node)


def _refuse_expansion(root: yaml.Node) -> None:
    """Aliases let a small file stand for a huge or endless one."""
    pending, count = [root], 0
    while pending:
        node = pending.pop()
        if isinstance(node, yaml.SequenceNode):
            children = node.value
        elif isinstance(node, yaml.MappingNode):
            children = [child for pair in node.value for child in pair]
        else:
            continue
        count += len(children)
        if count > MAX_VALUES:
            raise ValueError(f"expands to more than {MAX_VALUES} values")
        pending += children


def read_document(path: Path) -> Any:
    """The file's data, or a ValueError that names the file and the cause."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{path}: larger than {MAX_FILE_BYTES} bytes.")
    try:
        with path.open("rb") as file:
            data = yaml.load(file, _Loader)
    except (yaml.YAMLError, ValueError) as error:
        raise ValueError(f"{path}: {' '.join(str(error).split())}.") from None
    if not isinstance(data, dict):
        raise ValueError(f"{path}: expected `key: value` lines, starting with `id`.")
    return data
