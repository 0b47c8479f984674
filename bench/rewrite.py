"""Rewrites the text of a well-formed problem at random."""

import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path
from random import Random

NAME = r"[^\W\d_][^\s(){}\[\],;:*/+\-&|!=<>]*"
# A problem may use these as names too. They then stay as they are.
KEYWORDS = re.compile(
    "type|entity|property|action|trigger|utility|precondition|effect|consenting|observing|boolean|number|character"
    "|if|elseif|else|forall|exists|sum|product|believes|True|False"
    "|openness|conscientiousness|extraversion|agreeableness|neuroticism|likes|tolerance|span|desire|rank"
)
DECLARATION = re.compile(rf"(type|entity|property|action|trigger|desire)\s+({NAME})")
ASSIGNMENT = re.compile(rf"(({NAME})\s*\([^()]*\)\s*=\s*)({NAME})")


def read_statements(path: Path) -> list[str]:
    """Each statement, without comments or its last semicolon."""
    text = unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig", errors="replace"))
    text = re.sub(r"//[^\n]*|/\*.*?\*/", " ", text, flags=re.DOTALL)
    return [found for statement in re.findall(r"(?:[^;{]+|\{[^}]*\})+", text) if (found := statement.strip())]


def problem_text(statements: list[str]) -> str:
    return "".join(f"{statement};\n" for statement in statements)


def rename(statements: list[str], random: Random) -> list[str]:
    """A word gets one new name in all its roles, so overloads and hidden names keep their meaning."""
    names: dict[str, str] = {}

    def new_name(match: re.Match[str]) -> str:
        if match[0] not in names:
            names[match[0]] = "".join(random.choices(string.ascii_lowercase, k=6)) + str(len(names))
        return match[0] if KEYWORDS.fullmatch(match[0]) else names[match[0]]

    return [re.sub(NAME, new_name, statement) for statement in statements]


def shuffle(statements: list[str], random: Random) -> list[str]:
    """Initial statements, triggers, the overloads of one name and the utilities of one mind each keep their order."""
    triggers = {found[2] for found in map(DECLARATION.match, statements) if found and found[1] == "trigger"}

    def chain(statement: str) -> Hashable:
        if found := DECLARATION.match(statement):
            return "triggers" if found[1] in ("action", "trigger") and found[2] in triggers else found.groups()
        found = re.match(r"utility\s*\(\s*([^\s)]*)\s*\)\s*:", statement)
        return ("utility", found[1]) if found else "initial"

    order = [chain(statement) for statement in statements]
    chains = defaultdict(list)
    for key, statement in zip(order, statements, strict=True):
        chains[key].append(statement)
    random.shuffle(order)
    return [chains[key].pop(0) for key in order]


def permute_start(statements: list[str], random: Random) -> list[str]:
    """Among initial statements `f(...) = Entity` of one property, exchanges the values that have the same types."""
    types: dict[str, frozenset[str]] = defaultdict(frozenset)
    for statement in statements:
        if (found := DECLARATION.match(statement)) and found[1] == "entity":
            types[found[2]] |= frozenset(re.findall(NAME, statement[found.end() :]))
    groups = defaultdict(list)
    for at, statement in enumerate(statements):
        if (found := ASSIGNMENT.fullmatch(statement)) and found[3] in types:
            groups[found[2], types[found[3]]].append((at, found[1], found[3]))
    permuted = list(statements)
    for group in groups.values():
        for (at, left, _), (_, _, value) in zip(group, random.sample(group, len(group)), strict=True):
            permuted[at] = left + value
    return permuted
