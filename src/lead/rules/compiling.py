"""Moved to `lead.jit`. This goes once its last importers have followed."""

from importlib import import_module

from lead.jit.decorators import direct, helper

__all__ = ["direct", "helper", "is_cached"]


def is_cached(package: str) -> bool:
    module = import_module("lead.bots" if package == "bots" else "lead.rules.warming")
    return bool(getattr(module, f"{package}_are_compiled")())
