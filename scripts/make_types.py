"""Writes controller_web/types.d.ts from the protocol's types, so that tsc holds the page to them.

.venv/bin/python scripts/make_types.py [--check]
"""

import json
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import click

from parkplay_engine import Rules
from parkplay_host.protocol.commands import AnyCommand, Command
from parkplay_host.protocol.refusals import Reason
from parkplay_host.protocol.replies import Accepted, Invitation, Refusal
from parkplay_host.protocol.views import PhoneView
from parkplay_host.protocol.watching import Checked, Clear, FrameMessage, TurnedAway

TARGET = Path(__file__).parents[1] / "controller_web" / "types.d.ts"
HEADER = (
    "// The messages to phones and browser tables. Written by scripts/make_types.py, and not to be edited."
)
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


class Declarations:
    def __init__(self) -> None:
        self.by_name = {"Reason": f"type Reason =\n{_listed(get_args(Reason))};"}

    def interface(self, name: str, hints: dict[str, Any], optional: frozenset[str] = frozenset()) -> str:
        fields = "".join(f"  {field};\n" for field in self.fields(hints, optional))
        self.by_name[name] = f"interface {name} {{\n{fields}}}"
        return name

    def fields(self, hints: dict[str, Any], optional: frozenset[str]) -> list[str]:
        return [f"{key}{'?' * (key in optional)}: {self.spell(hint)}" for key, hint in hints.items()]

    def commands(self) -> None:
        """The fields of each command by its type, without those that the page adds to every one."""
        lines = []
        for command in get_args(AnyCommand):
            own = {k: f for k, f in command.model_fields.items() if k not in ("type", *Command.model_fields)}
            optional = frozenset(key for key, field in own.items() if not field.is_required())
            fields = "; ".join(self.fields({key: field.annotation for key, field in own.items()}, optional))
            shape = f"{{ {fields} }}" if own else "Record<string, never>"
            lines.append(f"  {command.model_fields['type'].default}: {shape};\n")
        self.by_name["Commands"] = f"interface Commands {{\n{''.join(lines)}}}"

    def spell(self, hint: Any) -> str:
        """The hint in TypeScript. Each class that it names gets a declaration."""
        origin, parts = get_origin(hint), get_args(hint)
        if hint == Reason:
            return "Reason"
        if is_typeddict(hint):
            hints = get_type_hints(hint, include_extras=True)
            return self.interface(hint.__name__, hints, hint.__optional_keys__)
        if origin is Annotated and Rules in parts:
            return self.interface("RuleOptions", get_type_hints(Rules))
        if origin in (Annotated, NotRequired):
            return self.spell(parts[0])
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(map(self.spell, parts))
        if origin is list:
            return f"Array<{self.spell(parts[0])}>"
        if origin is dict:
            record = f"Record<{self.spell(parts[0])}, {self.spell(parts[1])}>"
            return record if parts[0] is str else f"Partial<{record}>"
        return PLAIN[hint]


def _listed(words: tuple[str, ...]) -> str:
    return "\n".join(f"  | {json.dumps(word)}" for word in words)


def types_file() -> str:
    declarations = Declarations()
    for message in (PhoneView, Accepted, Invitation, Refusal, Checked, Clear, TurnedAway, FrameMessage):
        declarations.spell(message)
    declarations.commands()
    return "\n\n".join([HEADER, *declarations.by_name.values()]) + "\n"


@click.command()
@click.option("--check", is_flag=True, help="Write nothing, and fail if the file is out of date.")
def main(check: bool) -> None:
    if not check:
        TARGET.write_text(types_file(), encoding="utf-8")
    elif TARGET.read_text(encoding="utf-8") != types_file():
        raise click.ClickException(
            f"{TARGET.name} is out of date; run .venv/bin/python scripts/make_types.py"
        )


if __name__ == "__main__":
    main()
