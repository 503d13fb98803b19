"""Mistakes that can be made in any class. Each is seen in behaviour and confirmed in the code."""

import ast
import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from types import MethodType

from grading.checking.members import (
    functions_of,
    is_stub,
    members_of,
    names_used,
    stored_attributes,
)
from grading.checking.workspace import Source
from grading.diagnosis.evidence import Evidence
from grading.diagnosis.vocabulary import CHANGES_A_LIST
from grading.results import Diagnosis


def no_self(seen: Evidence) -> Diagnosis | None:
    match = seen.error_says(r"(\w+)\(\) takes .*positional arguments? but \d+ (was|were) given")
    suspects = [match[1]] if match else []
    if seen.error_says("name 'self' is not defined"):
        suspects = [n for n, f in seen.functions_run.items() if "self" in f.__code__.co_names]
    for name in suspects:
        function, member = functions_of(seen.answer).get(name), members_of(seen.answer).get(name)
        if function is None or isinstance(member, classmethod | staticmethod):
            continue
        if function.__code__.co_varnames[: function.__code__.co_argcount][:1] != ("self",):
            return Diagnosis(
                "no_self",
                "A method has no self parameter",
                "Python hands every method its own object first, so the first parameter must be "
                f"`self`. `{name}` has no place for it.",
                seen.definition(name),
            )
    return None


def no_cls(seen: Evidence) -> Diagnosis | None:
    for name, member in members_of(seen.answer).items():
        function = functions_of(seen.answer).get(name)
        if function is None or not isinstance(member, classmethod):
            continue
        first = function.__code__.co_varnames[: function.__code__.co_argcount][:1]
        if first not in [("cls",), ("self",)] and seen.error_says(rf"\b{name}\(\) takes \d"):
            return Diagnosis(
                "no_cls",
                "A class method has no cls parameter",
                "Python hands a class method its class first, so the first parameter must be "
                f"`cls`. `{name}` has no place for it.",
                seen.definition(name),
            )
        raised_here = [number for caller, number in seen.calls[-1:] if caller == name]
        if first and raised_here and seen.error_says("name 'self' is not defined"):
            return Diagnosis(
                "self_in_class_method",
                "A class method uses self",
                f"`{name}` is a class method, so it has no `self`. It has the class, `{first[0]}`. "
                f"Read a class attribute from that, and make an object with `{first[0]}(…)`.",
                seen.source.line(raised_here[0]),
            )
    return None


def bare_class_attribute(seen: Evidence) -> Diagnosis | None:
    unknown, members = seen.error_says(r"NameError: name '(\w+)'"), members_of(seen.answer)
    if not unknown or not seen.calls or not unknown[1].isupper() or unknown[1] not in members:
        return None
    method, number = seen.calls[-1]
    owner = "cls" if isinstance(members.get(method), classmethod) else "self"
    return Diagnosis(
        "bare_class_attribute",
        "A class attribute is read as a plain variable",
        f"`{unknown[1]}` is a class attribute, so a method cannot read it by that name alone. "
        f"Here it is `{owner}.{unknown[1]}`.",
        seen.source.line(number),
    )


def calls_in_a_circle(seen: Evidence) -> Diagnosis | None:
    names = list(dict.fromkeys(f"`{name}`" for name, _ in seen.circle if name.isidentifier()))
    if len(names) < 2:
        return None
    return Diagnosis(
        "calls_in_a_circle",
        "Methods call each other for ever",
        f"{', '.join(names[:-1])} and {names[-1]} use each other, so each waits for an answer that "
        "never comes. Change one of them, so that it finds its answer from the stored attributes.",
        None,
    )


def calls_itself(seen: Evidence) -> Diagnosis | None:
    if len(seen.circle) != 1:
        return None
    name, line = seen.circle[0][0], seen.source.line(seen.circle[0][1])
    if not line or not re.search(rf"\bself\.{name}\b(?!\s*=[^=])", line.text):
        return None
    if isinstance(members_of(seen.answer).get(name), property):
        message = (
            f"The property `{name}` reads itself. Inside it, `self.{name}` runs the property "
            "again, without end. Use a private attribute, or a local variable."
        )
    elif any(name in vars(parent) for parent in seen.answer.__mro__[1:-1]):
        message = (
            f"`{name}` calls itself for ever. `self.{name}` finds the child's method first, which "
            "is this same one. The parent's is reached through `super()`."
        )
    else:
        return None  # it may be meant to call itself, and lack a case that ends it
    return Diagnosis("calls_itself", "A method or property uses itself for ever", message, line)


def init_returns(seen: Evidence) -> Diagnosis | None:
    if not seen.error_says(r"__init__\(\) should return None, not '(?!\w+Error)"):
        return None
    returns = [
        node.lineno
        for function, node in seen.nodes_run
        if function.name == "__init__" and isinstance(node, ast.Return)
    ]
    return Diagnosis(
        "init_returns",
        "__init__ returns something",
        "`__init__` only fills in the new object. Python hands the object back by itself, so "
        "`__init__` must not return anything.",
        seen.source.line(returns[0]) if returns else None,
    )


def wrong_indentation(seen: Evidence) -> Diagnosis | None:
    for name in seen.absent():
        for cell, outside in seen.functions_below():
            if outside.name == name and [each.arg for each in outside.args.args[:1]] == ["self"]:
                return Diagnosis(
                    "method_outside_class",
                    "A method is not indented into its class",
                    f"`def {name}` is outside the class, so it is a plain function. It belongs "
                    "in the class's own cell, with the same indent as the other methods.",
                    Source(cell).line(outside.lineno) if cell == seen.source.cell else None,
                )
        for holder, inner in _nested_functions(seen.source.tree):
            if inner.name == name:
                return Diagnosis(
                    "method_inside_method",
                    "A method is indented inside another",
                    f"`{name}` is indented too far: it is inside `{holder}`, where nobody else "
                    f"can call it. Line its `def` up with `def {holder}`.",
                    seen.source.line(inner.lineno),
                )
    return None


def _nested_functions(tree: ast.Module) -> Iterator[tuple[str, ast.FunctionDef]]:
    for outer in ast.walk(tree):
        for inner in ast.walk(outer) if isinstance(outer, ast.FunctionDef) else ():
            if isinstance(inner, ast.FunctionDef) and inner is not outer:
                yield getattr(outer, "name", ""), inner


def misspelt_name(seen: Evidence) -> Diagnosis | None:
    spare = [  # Python puts the class's name before one that only starts with two underscores
        name.removeprefix(f"_{seen.answer.__name__}")
        for name, function in functions_of(seen.answer).items()
        if name not in seen.asked_for
        and f"{name}()" not in seen.asked_for
        and name != "__init__"
        and not is_stub(function.__code__)
    ]
    for name in seen.absent():
        # `_size` beside an unwritten `size` is good style, and no slip.
        near = [
            each
            for each in spare
            if each != f"_{name}"
            and get_close_matches(
                _letters_of(each.replace("I", "l") if name == "__lt__" else each),
                [name.strip("_")],
                cutoff=0.8,
            )
        ]
        if near:
            underscores = ", with two underscores on each side" if name.startswith("__") else ""
            return Diagnosis(
                "misspelt_init" if name == "__init__" else "misspelt_method",
                "__init__ is misspelt" if name == "__init__" else "A method's name is misspelt",
                f"Python looks for exactly `{name}`{underscores}. Your class has `{near[0]}`, "
                "which is a different name and is never called.",
                seen.definition(near[0]),
            )
    return None


def _letters_of(name: str) -> str:
    """A method's name without its underscores, or the `self` that has slipped into it."""
    return name.lower().removesuffix("self").strip("_")


def attribute_not_stored(seen: Evidence) -> Diagnosis | None:
    missing = seen.error_says(rf"'{seen.answer.__name__}' object has no attribute '(\w+)'")
    init = seen.functions_run.get("__init__")
    if not missing or not init or missing[1] not in names_used(init.__code__, "STORE_FAST"):
        return None
    name = missing[1]
    return Diagnosis(
        "attribute_not_stored",
        "A value is kept in a local variable, not on self",
        f"`{name} = …` makes a variable that vanishes when `__init__` ends. To keep a value, "
        f"store it on the object: the name left of `=` must be `self.{name}`.",
        seen.source.find(rf"^\s*{name}\s*="),
    )


def bare_attribute(seen: Evidence) -> Diagnosis | None:
    attributes = stored_attributes(seen.answer)
    unknown = seen.error_says(r"(?:NameError: name|UnboundLocalError: .*variable) '(\w+)'")
    for function, node in seen.nodes_run:
        if not isinstance(node, ast.Name) or node.id.isupper():
            continue
        name = node.id
        known = attributes | set(functions_of(seen.answer)) if unknown else attributes
        own = next((each for each in (name, f"_{name}") if each in known), None)
        if own is None or (own == function.name and function.name not in _called_in(function)):
            continue  # the second is a local variable that was never made
        code = seen.functions_run[function.name].__code__
        is_global = name in names_used(code, "LOAD_GLOBAL")
        if unknown and unknown[1] == name:
            if not is_global and "Unbound" not in seen.attempt.error_text:
                continue
            problem, id = f"there is no variable called `{name}`", "bare_attribute"
        elif is_global and name in seen.names and not callable(seen.names[name]):
            problem = f"`{name}` is a variable from elsewhere in your notebook"
            id = "global_for_attribute"
        else:
            continue
        return Diagnosis(
            id,
            "An attribute is used without self",
            f"Inside `{function.name}`, {problem}. The object's own is `self.{own}`.",
            seen.source.line(node.lineno),
        )
    return None


def _called_in(function: ast.FunctionDef) -> list[str]:
    return [ast.unparse(node.func) for node in ast.walk(function) if isinstance(node, ast.Call)]


def attribute_hides_method(seen: Evidence) -> Diagnosis | None:
    if not seen.error_says("object is not callable|has no setter|can't set attribute"):
        return None
    for name in sorted(stored_attributes(seen.answer) & set(functions_of(seen.answer))):
        if seen.source.find(rf"@{name}\.setter"):
            continue  # it is meant to be assigned
        if line := seen.source.find(rf"\bself\.{name}\s*[-+]?=[^=]"):
            advice = "Store the value under another name."
            if isinstance(members_of(seen.answer)[name], property):
                advice = (
                    "A property calculates its value. If you no longer need the stored one, "
                    "delete this line. If you do need it, give it another name."
                )
            return Diagnosis(
                "attribute_hides_method",
                "An attribute and a method share a name",
                f"`{name}` is the name of both a value you store and something you `def`. One "
                f"name can only mean one of them. {advice}",
                line,
            )
    return None


def property_or_method(seen: Evidence) -> Diagnosis | None:
    got, members = seen.got, members_of(seen.answer)
    if isinstance(got, MethodType) and (name := got.__name__) in seen.needs:
        others = set(seen.functions_run) - {"__init__"}
        if not any(name in seen.functions_run[other].__code__.co_names for other in others):
            return Diagnosis(
                "missing_property",
                "A method should be a property",
                f"`{name}` is read without parentheses, but yours is a plain method, and reading "
                "it gives the method itself. If its value can change, put `@property` above the "
                "`def`. A value that never changes can be an attribute that `__init__` stores.",
                seen.definition(name),
            )
    if seen.error_says("object is not callable"):
        for _, node in seen.nodes_run:
            callee = node.func if isinstance(node, ast.Call) else None
            if isinstance(callee, ast.Attribute) and (
                isinstance(members[callee.attr], property)
                and callee.attr not in seen.others_methods
                if callee.attr in members
                else callee.attr in seen.others_properties
            ):
                return Diagnosis(
                    "property_called",
                    "A property is called like a method",
                    f"`{callee.attr}` is already the value, so it takes no parentheses.",
                    seen.source.line(callee.lineno),
                )
    return None


def print_for_return(seen: Evidence) -> Diagnosis | None:
    if not seen.attempt.printed or not (seen.got is None or seen.error_says("NoneType")):
        return None
    for function, node in seen.nodes_run:
        is_print = isinstance(node, ast.Name) and node.id == "print"
        if not is_print or function.name == "__init__":
            continue
        if not any(isinstance(each, ast.Return) and each.value for each in ast.walk(function)):
            return Diagnosis(
                "print_for_return",
                "print is used where return is needed",
                f"`{function.name}` prints its answer, which only shows it on the screen. The "
                "code that called it gets `None`. Hand the answer back with `return`.",
                seen.source.line(getattr(node, "lineno", function.lineno)),
            )
    return None


def state_on_class(seen: Evidence) -> Diagnosis | None:
    class_name, members = seen.answer.__name__, members_of(seen.answer)
    counted = {
        id(node.target)
        for _, node in seen.nodes_run
        if isinstance(node, ast.AugAssign) and ast.unparse(node.value) == "1"
    }
    for _, node in seen.nodes_run:
        match node:
            case ast.Attribute(value=ast.Name(id=owner), ctx=ast.Store()) if owner == class_name:
                if id(node) in counted and node.attr not in seen.asked_for:
                    continue  # `Thing.made += 1` is a tally that is meant to be shared
                name, line = node.attr, seen.source.line(node.lineno)
            case ast.Attribute(value=ast.Attribute(attr=name), attr=change) if (
                change in CHANGES_A_LIST and isinstance(members.get(name), list)
            ):
                init = seen.functions_run.get("__init__")
                if init and name in names_used(init.__code__, "STORE_ATTR"):
                    continue
                line = seen.source.find(rf"^\s*{name}\b.*=") or seen.source.line(node.lineno)
            case _:
                continue
        return Diagnosis(
            "state_on_class",
            "State is kept on the class, not on each object",
            f"`{name}` belongs to the class, so every {class_name} shares it, and one changes the "
            f"others. Give each object its own, as `self.{name}` in `__init__`.",
            line,
        )
    return None


def unknown_attribute(seen: Evidence) -> Diagnosis | None:
    missing = seen.error_says(rf"'{seen.answer.__name__}' object has no attribute '(\w+)'")
    stored = stored_attributes(seen.answer)
    line = missing and seen.source.find(rf"\bself\.{missing[1]}\b")
    if not missing or not line or not stored or missing[1] in stored:
        return None
    name, listed = missing[1], ", ".join(f"`self.{name}`" for name in sorted(stored))
    message = f"Nothing in the class stores `self.{name}`. It stores {listed}."
    if given := seen.source.find(rf"def __init__\(.*\b{name}\b"):
        message += f" The parameter `{name}` is gone once `__init__` has ended."
    summary = "An attribute is read but never stored"
    return Diagnosis("unknown_attribute", summary, message, given or line)


Recogniser = Callable[[Evidence], Diagnosis | None]

# These explain why something that the student did write looks unwritten.
LOOKS_UNWRITTEN: list[Recogniser] = [wrong_indentation, misspelt_name, attribute_not_stored]
# These come before an exercise's own mistakes, whose probes need a class that works at all.
BASIC: list[Recogniser] = [
    no_self,
    no_cls,
    init_returns,
    *LOOKS_UNWRITTEN,
    bare_attribute,
    bare_class_attribute,
    attribute_hides_method,
    property_or_method,
    calls_itself,
    print_for_return,
]
LAST_RESORT: list[Recogniser] = [calls_in_a_circle, state_on_class, unknown_attribute]
FOR_FUNCTIONS: list[Recogniser] = [print_for_return]
