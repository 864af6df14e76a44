"""Reading files of settings, as people save them."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import DuplicateKeyError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from rlsort.errors import InputError
from rlsort.files import read_text
from rlsort.schema import merge

MOST_VALUES, MOST_LEVELS = 100_000, 50
# Text pasted from a page has spaces that YAML takes for letters. Within a name they may be meant.
ODD_SPACE = r"[\u00a0\u2000-\u200a\u202f\u3000]"
AS_LAYOUT = re.compile(rf"(?<!\w){ODD_SPACE}|{ODD_SPACE}(?!\w)")


def _check_size(path: Path, document: Node) -> None:
    """Aliases let a few lines stand for endless settings."""
    waiting: list[tuple[Node, ...]] = [(document,)]
    for _ in range(MOST_VALUES):
        if not waiting:
            return
        *outer, node = trail = waiting.pop()
        where = f"{path}, line {node.start_mark.line + 1}"
        if node in outer:
            raise InputError(f"{where}: &{node.anchor} contains itself, by an alias")
        if len(outer) > MOST_LEVELS:
            raise InputError(f"{where}: settings are nested over {MOST_LEVELS} deep")
        if isinstance(node, MappingNode):
            waiting += [(*trail, part) for pair in node.value for part in pair]
        elif isinstance(node, SequenceNode):
            waiting += [(*trail, item) for item in node.value]
    raise InputError(f"{path} has over {MOST_VALUES:,} values, once its aliases are written out")


def _parse(path: Path) -> Any:
    text, yaml = read_text(path), YAML(typ="safe", pure=True)
    if (document := yaml.compose(AS_LAYOUT.sub(" ", text))) is None:
        return None
    _check_size(path, document)
    return yaml.constructor.construct_document(document)


def read(path: Path) -> dict[str, Any]:
    """As YAML 1.2, in which 010 is ten and 1:30 is text."""
    try:
        settings = _parse(path)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"The config file {path} cannot be read: {error.strerror}") from None
    except RecursionError:
        raise InputError(f"{path}: settings are nested over {MOST_LEVELS} deep") from None
    except DuplicateKeyError as error:
        key, line = str(error.problem).split('"')[1], error.problem_mark.line + 1
        raise InputError(f"{path}, line {line}: {key!r} is set twice") from None
    except MarkedYAMLError as error:
        start = error.context_mark  # Of a bracket or a quote that was never closed, say.
        context = f", {error.context} from line {start.line + 1}" if start else ""
        advice = ". Indent with spaces, not tabs." if r"'\t'" in error.problem else ""
        problem = f"line {error.problem_mark.line + 1}: {error.problem}{context}{advice}"
        raise InputError(f"{path} is not valid YAML, at {problem}") from None
    # The others come from a date that does not exist, and from a key such as {{a: [1]}}.
    except (YAMLError, ValueError, TypeError) as error:
        raise InputError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(settings, dict | None):
        raise InputError(f"{path} should hold settings as `key: value` lines")
    return settings or {}


def load(files: Iterable[Path], overrides: Mapping[str, Any]) -> dict[str, Any]:
    """The files' settings, later ones winning, and the overrides on top."""
    return dict(merge({}, *map(read, files), overrides))
