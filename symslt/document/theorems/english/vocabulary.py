"""The phrases that describe a symbol: those of `vocabulary.toml`, of the library's definitions, and of the text."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources
from itertools import count

from symslt.document.theorems.english import statistics
from symslt.document.theorems.english.facts import Facts, Trait, TraitMark
from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.passages import in_plain_words
from symslt.document.theorems.trees import (
    TRUE,
    applied,
    called,
    for_all,
    fresh,
    head_of,
    index_letters,
    renamed,
    rewritten,
    symbols_of,
)
from symslt.formula import Node, read, tree
from symslt.formula.tree import Call, Lambda, Name
from symslt.formula.vocabulary import OWN
from symslt.proof.definitions import Shared, shipped_definitions

NUMERALS = {"zero": 0, "one": 1, "two": 2, "three": 3}
FILLER = "|".join([r"\$\d+", r"\d+", *NUMERALS])  # of a slot

_SLOT = re.compile(r"\{([A-Za-z]+)\}")
_ONLY_ASSUMED = ("differentiable", "has_density", *statistics.WORDS)
_CHOOSING = ("least", "least_over", "minimiser", "at", "nearest", "subgradient", "median", "sample_median")
_INDICES = ("k", "j", "i", "l")
_LETTERS = ("u", "v", "z", "x", "y", "w")


@dataclass(frozen=True)
class VocabularyEntry:
    words: str  # a regular expression with slots
    meaning: str | tuple[Node, ...]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        numbers = count()
        spelt = _SLOT.sub(lambda slot: f"(?P<{slot[1]}_{next(numbers)}>{FILLER})", self.words)
        return re.compile(rf"(?:{spelt})(?: |$)")

    @cached_property
    def formulas(self) -> tuple[Node, ...]:
        if isinstance(self.meaning, tuple):
            return self.meaning
        meant = (read(text) for text in self.meaning.split(";") if text)
        return tuple(renamed(node, {f"filtration{OWN}": "filtration"}) for node in meant)  # whatever its argument is

    @cached_property
    def pronouns(self) -> set[str]:
        return {"THEY", "IT"}.intersection(symbols_of(*self.formulas))

    @property
    def is_exact(self) -> bool:
        """Whether its formulas say all that its words do, so that it can be claimed."""
        said = [node for node in self.formulas if called(node) != Trait.RANDOM]
        is_open = any(Name("NEW") in tree.walk(node) for node in said)
        return bool(said) and not is_open and not any(called(node) in {*Trait, *_ONLY_ASSUMED} for node in said)


@dataclass(frozen=True)
class Description:
    """A phrase as it stands in a sentence, with the values of its slots and what else their formulas say."""

    phrase: VocabularyEntry
    values: Mapping[str, Node]
    besides: Facts

    def of(self, subjects: Sequence[Topic], taken: Collection[str]) -> Facts:
        """What it says of the subjects. Its own bound names avoid those that are `taken`."""
        facts = Facts()
        facts += self.besides
        if size := self.values.get("cube") or self.values.get("space"):  # what is said of it is said of its coordinates
            index = tree.ForClause("i", tree.Range(tree.number(1), size))
            subjects = [Topic(tree.Index(one.term, Name("i")), (index,)) for one in subjects]
        for formula in self.phrase.formulas:
            if Name("XS") in tree.walk(formula):
                slots = [self.values[head_of(one)] for one in tree.children(formula) if head_of(one) in self.values]
                facts.formulas.append(tree.call(called(formula), *slots, *(one.listed for one in subjects)))
                continue
            for subject in map(self._in_step, subjects):
                node = self._filled(formula, subject, taken)
                if called(node) == Trait.RANDOM and isinstance(subject.term, Call) and _has_a_capital(subject.term):
                    continue  # in "f(X) is integrable", it is not f that is random
                if isinstance(node, Call) and called(node) in set(Trait):
                    other = self.values.get("Y") if Name("Y") in tree.children(formula) else None
                    facts.marks.append(TraitMark(Trait(called(node)), subject, other or (*node.arguments, None)[1]))
                elif subject.partner and called(node) != "labels":
                    facts.marks.append(TraitMark(Trait.VAGUE, subject))
                else:
                    facts.formulas.append(for_all(node, subject.clauses))
        for node in facts.formulas:
            if any(called(part) in _CHOOSING for part in tree.walk(node)):
                facts.marks += [TraitMark(Trait.CHOSEN, Topic(Name(name))) for name in self._chosen(subjects)]
        return facts

    def _chosen(self, subjects: Sequence[Topic]) -> list[str]:
        """The point stands in a slot of "with minimiser x", and is the subject of "x minimises f"."""
        in_a_slot = any(formula == read("least(X, a)") for formula in self.phrase.formulas)
        return symbols_of(self.values["a"]) if in_a_slot else [head_of(one.term) for one in subjects]

    def _in_step(self, subject: Topic) -> Topic:
        """In "X_1, ..., X_n with mean mu_t", the t is the list's own index."""
        letters = [name for name in index_letters(*self.values.values()) if name in "ijkst"]
        if len(letters) == 1 and len(subject.clauses) == 1 and letters[0] not in symbols_of(subject.listed):
            in_step = renamed(subject, {subject.clauses[0].variable: letters[0]})
            assert isinstance(in_step, Topic)
            return in_step
        return subject

    def _filled(self, formula: Node, subject: Topic, taken: Collection[str]) -> Node:
        is_labelled = called(formula) == "labels" and subject.partner
        values = {name: value.term if isinstance(value, Topic) else value for name, value in self.values.items()}
        values |= {"YS": listed.listed} if isinstance(listed := self.values.get("Y"), Topic) else {}
        values |= zip("ab", tree.children(values.get("pair", TRUE)), strict=False)
        values["X"] = subject.partner if is_labelled and subject.partner else subject.term
        values["NEW"] = Name(fresh(["_".join(["B", *symbols_of(subject.term)[:1]]).rstrip("'")], taken))
        used = {*taken, *symbols_of(*values.values())}
        names: dict[str, str] = {}
        for name in (name for part in tree.walk(formula) for name in tree.bound_names(part)):
            names.setdefault(
                name, fresh([name, *(_INDICES if name in _INDICES else _LETTERS)], {*used, *names.values()})
            )

        def rule(node: Node) -> Node:
            if isinstance(node, Call) and isinstance(node.function, Lambda):
                return applied(node.function, *node.arguments)
            return values.get(node.name, node) if isinstance(node, Name) else node

        return rewritten(renamed(formula, names), rule)


def _has_a_capital(call: Call) -> bool:
    return any(head_of(argument)[:1] in tuple("XYZ") for argument in call.arguments)


@cache
def shipped_phrases() -> tuple[VocabularyEntry, ...]:
    table = tomllib.loads(resources.files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))
    listed = [VocabularyEntry(words, meaning) for section in table.values() for words, meaning in section.items()]
    return (*listed, *of_definitions(shipped_definitions().values()))


def of_definitions(definitions: Iterable[Shared]) -> Iterator[VocabularyEntry]:
    """`words="{f} is ${L}$-smooth"` gives the phrase "{a} smooth"."""
    for shared in definitions:
        for symbol in shared.notion.symbols if shared.notion.is_self_named and not shared.notion.shares else ():
            subject, _, rest = symbol.words.partition(" is ")
            pieces = _SLOT.split(rest.replace("$", "").removeprefix("a "))
            if _SLOT.fullmatch(subject) and "(" not in rest:
                slots = dict(zip(pieces[1::2], "abc", strict=False))
                words = [
                    f"{{{slots[piece]}}}" if k % 2 else re.escape(in_plain_words(re.sub("^-", "~ ", piece)))
                    for k, piece in enumerate(pieces)
                ]
                head = renamed(read(symbol.equation.partition(" = ")[0]), {subject.strip("{}"): "X", **slots})
                is_random = f"random({subject.strip('{}')})" in shared.notion.given
                said = [head, *[read("random(X)"), read("vague(X)")] * is_random]
                yield VocabularyEntry(" ".join(filter(None, words)), tuple(said))
