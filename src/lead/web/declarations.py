"""Writes the page's TypeScript declarations: `python -m lead.web.declarations`."""

import inspect
import json
from pathlib import Path

from msgspec import inspect as shapes

from lead.reviews.messages import ReviewMessage
from lead.tables.commands import ClientMessage, TableCommand
from lead.tables.messages import ServerMessage

PATH = Path(__file__).parent / "static" / "js" / "messages.d.ts"
HEADER = "// Made from the Python messages by `python -m lead.web.declarations`. Do not edit.\n"
UNIONS = {
    "TableCommand": TableCommand,
    "ClientMessage": ClientMessage,
    "ServerMessage": ServerMessage,
    "ReviewMessage": ReviewMessage,
}
PRIMITIVES = {
    shapes.BoolType: "boolean",
    shapes.FloatType: "number",
    shapes.IntType: "number",
    shapes.NoneType: "null",
    shapes.StrType: "string",
}


def declarations() -> str:
    interfaces: dict[str, str] = {}
    aliases = [
        f"export type {name} = {_spell(shapes.type_info(union), interfaces)};\n"
        for name, union in UNIONS.items()
    ]
    return "\n".join([HEADER, *interfaces.values(), *aliases])


def _spell(shape: shapes.Type, interfaces: dict[str, str]) -> str:
    """The TypeScript for a type; the structs that it mentions are added to `interfaces`."""
    match shape:
        case shapes.StructType() | shapes.DataclassType():
            name = shape.cls.__name__
            interfaces[name] = _interface(shape, interfaces)
            return name
        case shapes.UnionType():
            return " | ".join(_spell(member, interfaces) for member in shape.types)
        case shapes.LiteralType():
            return " | ".join(json.dumps(value) for value in shape.values)
        case shapes.EnumType():
            return " | ".join(json.dumps(member.value) for member in shape.cls)
        case shapes.ListType():
            return f"Array<{_spell(shape.item_type, interfaces)}>"
    return PRIMITIVES[type(shape)]


def _interface(shape: shapes.StructType | shapes.DataclassType, interfaces: dict[str, str]) -> str:
    lines = [f"/** {inspect.cleandoc(shape.cls.__doc__)} */"] if shape.cls.__doc__ else []
    lines.append(f"export interface {shape.cls.__name__} {{")
    # A dataclass is only ever sent, and with all its fields.
    is_whole = isinstance(shape, shapes.DataclassType)
    if isinstance(shape, shapes.StructType) and shape.tag:
        lines.append(f"  {shape.tag_field}: {json.dumps(shape.tag)};")
    for field in shape.fields:
        optional = "" if field.required or is_whole else "?"
        lines.append(f"  {field.encode_name}{optional}: {_spell(field.type, interfaces)};")
    return "\n".join([*lines, "}\n"])


if __name__ == "__main__":
    PATH.write_text(declarations(), encoding="utf-8")
