"""Joining the page's modules into one script. Sent one by one, each would cost a phone a round trip.

They end up in one scope, so no two may declare the same name, nor one that the browser has.
"""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator

# The one form that the page's modules use. Once they are joined, no name needs passing on.
_IMPORT = re.compile(r'^(?:import|export) \{([^}]*)\} from "(.+?)";\n', re.MULTILINE)

Read = Callable[[str], str]  # a module's text, by its path


def joined_script(entry: str, read: Read, after: str | None = None) -> str:
    """`after` is an entry that has been loaded before. What the two share is imported from that."""
    loaded = set(_in_running_order(after, read, set())) if after else set()
    imported: dict[str, set[str]] = {}
    texts = []
    for module in _in_running_order(entry, read, set(loaded)):
        for names, source in _imports(module, read):
            if _is_library(source) or source in loaded:
                imported.setdefault(after if after and source in loaded else source, set()).update(names)
        texts.append(_IMPORT.sub("", read(module)))
    imports = [
        f'import {{ {", ".join(sorted(names))} }} from "./{path}";\n' for path, names in imported.items()
    ]
    return "".join(imports + texts)


def _in_running_order(module: str, read: Read, seen: set[str]) -> Iterator[str]:
    if module not in seen and not _is_library(module):
        seen.add(module)
        for _, source in _imports(module, read):
            yield from _in_running_order(source, read, seen)
        yield module


def _imports(module: str, read: Read) -> Iterator[tuple[Collection[str], str]]:
    for names, path in _IMPORT.findall(read(module)):
        yield re.findall(r"\w+", names), posixpath.normpath(posixpath.join(posixpath.dirname(module), path))


def _is_library(module: str) -> bool:
    return module.startswith("vendor/")
