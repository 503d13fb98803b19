"""Looks inside a student's class, to tell unwritten work from wrong work. It never sets a score."""

import dis
from functools import cached_property, lru_cache
from types import CodeType, FunctionType

from grading.checking.given import given

_STUB_OPERATIONS = {
    *("RESUME", "NOP", "LOAD_CONST", "LOAD_COMMON_CONSTANT", "RETURN_CONST", "RETURN_VALUE")
}
_LONGEST_STUB = 80  # bytes of bytecode


def own_classes(cls: type) -> list[type]:
    """A class and its bases, without those that are another exercise's work or Python's."""
    others = given().class_names
    return [cls] + [
        base
        for base in cls.__mro__[1:]
        if base.__module__ == cls.__module__
        and (base.__name__ == cls.__name__ or base.__name__ not in others)
    ]


def members_of(cls: type) -> dict[str, object]:
    return {name: value for own in reversed(own_classes(cls)) for name, value in vars(own).items()}


def function_in(member: object) -> FunctionType | None:
    """The plain function behind a method, a property or a decorated function."""
    if isinstance(member, property):
        member = member.fget
    elif isinstance(member, cached_property):
        member = member.func
    elif isinstance(member, staticmethod | classmethod):
        member = member.__func__
    if isinstance(member, FunctionType) or type(member).__name__ == "_lru_cache_wrapper":
        member = getattr(member, "__wrapped__", member)
    return member if isinstance(member, FunctionType) else None


def functions_of(answer: object) -> dict[str, FunctionType]:
    """The functions of a class by name, or the answer itself if it is a function."""
    members = members_of(answer) if isinstance(answer, type) else {"": answer}
    found = {name: function_in(member) for name, member in members.items()}
    return {name or function.__name__: function for name, function in found.items() if function}


@lru_cache(maxsize=1024)  # every failure asks again, and reading bytecode is slow
def names_used(code: CodeType, *operations: str) -> frozenset[str]:
    """The names that code, with the code nested in it, uses in operations such as STORE_ATTR."""
    names: set[str] = set()
    for instruction in dis.get_instructions(code):
        if instruction.opname.startswith(operations):
            value = instruction.argval
            names.update(value if isinstance(value, tuple) else [value])
        elif isinstance(instruction.argval, CodeType):
            names |= names_used(instruction.argval, *operations)
    return frozenset(names)


def stored_attributes(cls: type) -> set[str]:
    """The attributes that the methods of a class assign, or that it declares as fields."""
    stored = {name for own in own_classes(cls) for name in getattr(own, "__annotations__", {})}
    for function in functions_of(cls).values():
        stored |= names_used(function.__code__, "STORE_ATTR")
    return stored


@lru_cache(maxsize=1024)
def is_stub(code: CodeType) -> bool:
    """Tell whether a function's body is only `...`, `pass` or `raise NotImplementedError`."""
    if len(code.co_code) > _LONGEST_STUB:
        return False
    if code.co_names:
        return code.co_names == ("NotImplementedError",)
    return all(
        step.opname in _STUB_OPERATIONS and (step.argval is None or step.opname == "RESUME")
        for step in dis.get_instructions(code)
    )


def is_blank(answer: object) -> bool:
    """Tell whether an answer holds no work yet."""
    if isinstance(answer, dict):
        return bool(answer) and all(is_blank(value) for value in answer.values())
    if isinstance(answer, type):
        has_data = any(
            not name.startswith("__") and function_in(value) is None and value is not ...
            for name, value in members_of(answer).items()
        )
        if has_data:
            return False
    elif not isinstance(answer, FunctionType):
        return answer is ...
    return all(is_stub(function.__code__) for function in functions_of(answer).values())


def is_written(cls: type, name: str) -> bool:
    """Tell whether the student has begun a method or an attribute."""
    member = members_of(cls).get(name)
    if function := function_in(member):
        return not is_stub(function.__code__)
    return member is not None or name in stored_attributes(cls)


def first_unwritten(answer: object, needs: tuple[str, ...]) -> str:
    """The first of a check's needs that is not begun. `a|b` is met by either."""
    if isinstance(answer, type):
        for need in needs:
            choices = [choice.removesuffix("()") for choice in need.split("|")]
            if not any(is_written(answer, choice) for choice in choices):
                return need.split("|")[0]
    return ""
