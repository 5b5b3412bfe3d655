"""Lists all that gridprix promises to keep. To record an addition:

python tests/interface.py > tests/interface.txt
"""

import inspect
import os
import types
import typing
from collections.abc import Iterator

import click
import django
from django.urls import URLResolver, get_resolver

import gridprix
from gridprix.cli import COMMANDS, main

# Records promise all their fields and properties. These classes promise only what is named here.
MEMBERS = {
    "Puzzle": "genre grid id title author source notes key solution name rules answer_format",
    "Grid": "height width parse",
    "Cell": "row column parse",
    "Edge": "a b",
    "InputError": "cause key file line",
    "BadFiles": "errors",
    "Refused": "problems entries",
}


def listing() -> str:
    sections = {"Python": python(), "Commands": commands(), "Routes": routes()}
    return "\n".join(
        f"# {title}\n\n" + "".join(f"{line}\n" for line in lines)
        for title, lines in sections.items()
    )


def python() -> Iterator[str]:
    for name in gridprix.__all__:
        thing = getattr(gridprix, name)
        if not inspect.isclass(thing):
            yield name + signature(thing)
            continue
        yield f"class {name}" + (f"({thing.__base__.__name__})" * issubclass(thing, Exception))
        for member, annotation in members(thing).items():
            yield f"    {member}{annotation}"


def members(cls) -> dict[str, str]:
    """Each promised member, with its type or signature where the class states one."""
    properties = [name for name, value in vars(cls).items() if isinstance(value, property)]
    usual = [*getattr(cls, "_fields", ()), *properties]
    hints, found = typing.get_type_hints(cls), {}
    for name in MEMBERS[cls.__name__].split() if cls.__name__ in MEMBERS else usual:
        value = getattr(cls, name, None)
        if name in hints:
            found[name] = f": {spelt(hints[name])}"
        elif isinstance(value, property):
            found[name] = f": {spelt(typing.get_type_hints(value.fget)['return'])}"
        else:
            found[name] = signature(value) if inspect.isroutine(value) else ""
    return found


def signature(function) -> str:
    hints, parts = typing.get_type_hints(function), []
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY and not any(p[0] == "*" for p in parts):
            parts.append("*")
        stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
        default = "..." if callable(parameter.default) else repr(parameter.default)
        if name != "self":
            optional = parameter.default is not parameter.empty
            parts.append(f"{stars}{name}: {spelt(hints[name])}" + f" = {default}" * optional)
    return f"({', '.join(parts)}) -> {spelt(hints['return'])}"


def spelt(hint) -> str:
    """A type without its module, and alike in every version of Python."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return " | ".join(map(spelt, arguments))
    if origin is typing.Literal:
        return " | ".join(map(repr, arguments))
    if origin:
        return f"{spelt(origin)}{spelt(list(arguments))}"
    if isinstance(hint, list):
        return f"[{', '.join(map(spelt, hint))}]"
    return {types.NoneType: "None", None: "None", ...: "..."}.get(hint) or hint.__name__


def commands() -> Iterator[str]:
    for name in COMMANDS:
        yield f"gridprix {name}"
        for param in main.get_command(None, name).params:
            if isinstance(param, click.Argument):
                many = "..." * (param.nargs == -1)
                yield f"    {param.name}{many}" + " (optional)" * (not param.required)
                continue
            words = [", ".join(param.opts), "" if param.is_flag else param.metavar]
            words += ["(required)"] * param.required + ["(repeatable)"] * param.multiple
            if isinstance(param.default, int | str) and param.default != "" and not param.is_flag:
                words.append(f"= {param.default}")
            yield "    " + " ".join(filter(None, words))


def routes(patterns=None, prefix="/") -> Iterator[str]:
    for entry in patterns or get_resolver().url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "site_settings"
    django.setup()
    print(listing(), end="")
