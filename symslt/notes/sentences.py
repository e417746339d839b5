"""Hypotheses and claims in a mathematician's words: "Let X_1, ..., X_n be independent"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from symslt.formula import Node, tree
from symslt.formula.parts import declaration, root
from symslt.formula.text import Level
from symslt.formula.tree import Binder, Call, Compare, Connective, ForClause, Index, Name
from symslt.formula.typeset import MathStyle, Notation, Printer
from symslt.formula.typeset_boxes import Box, Break, listed, row
from symslt.formula.typeset_calculus import known
from symslt.formula.typeset_conventions import dotted
from symslt.formula.vocabulary import DECLARATIONS, HAS_LAW
from symslt.kernel.scope import OUTCOME
from symslt.notes.phrases import Phrase
from symslt.notes.text import Text, series

# What a declaration makes of one name, and of several.
_NOUNS = {
    "integer": ("an integer", "integers"),
    "random": ("a random variable", "random variables"),
    "independent": ("a random variable", "independent random variables"),
    "random family": ("a family of random variables", "families of random variables"),
    "random event": ("an event", "events"),
    "independent event": ("an event", "independent events"),
    "iid": ("a random variable", "independent and identically distributed"),
    "rademacher": ("a fair random sign", "independent fair signs"),
    "signs": ("a sequence of independent fair signs", "independent sequences of independent fair signs"),
    "sample": ("an i.i.d. sample", "independent i.i.d. samples"),
    "filtration": ("a filtration", "a filtration"),
    "vector": ("a vector of a Hilbert space", "vectors of a Hilbert space"),
    "sequence": ("a sequence", "sequences"),
    "point": ("in an arbitrary space", "in arbitrary spaces"),
}
_INDEPENDENT_SOURCES = ("sample", "signs")


@dataclass(frozen=True)
class Wording:
    """Puts formulas into words. With `display`, their mathematics is set at full height."""

    notation: Notation
    display: bool = False
    words: Mapping[str, Phrase] = field(default_factory=dict)  # of defined properties, by name

    def math(self, node: Node, needs: Level = Level.FORMULA) -> Box:
        return Printer(self.notation, MathStyle.DISPLAY if self.display else MathStyle.TEXT).box(node, needs)

    def displayed(self, node: Node) -> Box:
        """A statement as one line of a display, with its words."""
        spans = replace(self, display=True).statement(node)
        items: list[Box | Break | str] = []
        quantified = False  # after "for all", words are set close
        for span in spans:
            quantified |= span == "for all "
            if isinstance(span, Box):
                items.append(span.deeper(1) if spans[1:] else span)
            elif span == " for all " and not quantified:
                items += [r" \quad ", Break(0), r"\text{for all }"]
                quantified = True
            elif span in (" and ", " or ", " if and only if ") and not quantified:
                items += [r" \quad ", Break(0), rf"\text{{{str(span).strip()}}} \quad "]
            else:
                items += [rf"\text{{{span}}}", Break(1)]
        return row(*items)

    def statement(self, node: Node) -> Text:
        """Words for the outer logic, as far as they leave no doubt about what governs what."""
        match node:
            case Binder("all", body, clauses) if _is_closed(node):
                return (*self.statement(body), " for all ", *self.ranges(clauses))
            case Binder("all", body, clauses):
                claim = self.statement(body)
                return ("for all ", *self.ranges(clauses), ", " if isinstance(claim[0], str) else ", we have ", *claim)
            case Binder("any", body, clauses):
                verb = "there are " if clauses[1:] else "there is "
                return (verb, *self.ranges(clauses, every=False), " such that ", *self.statement(body))
            case Connective("=>", left, right) if _is_closed(left):
                return ("if ", *self.statement(left), ", then ", *self.statement(right))
            case Connective("and", left, right) if _is_closed(left):
                return (*self.statement(left), " and ", *self.statement(right))
            case Connective("or" | "<=>" as word, Compare() as left, Compare() as right):
                return (self.math(left), " or " if word == "or" else " if and only if ", self.math(right))
            case Call(Name(name), arguments) if name in self.words:
                return self.words[name].filled(arguments, self.math)
            case Name(name) if name in self.words:
                return self.words[name].filled((), self.math)
            case Call(Name("integrable"), (term,)):
                return (self.math(term), " is integrable")
            case Call(Name("measurable"), (value, condition)):
                printer = Printer(self.notation, MathStyle.TEXT)
                return (self.math(value), " is measurable with respect to ", known(printer, condition))
            case Call(Name("has_derivative" | "has_gradient" as name), (function, point, slope)):
                verb = f" has the {name.removeprefix('has_')} "
                return (self.math(function), verb, self.math(slope), " at ", self.math(point))
            case Call(Name(head), (value, Call(Name("with_density" | "with_mass" as name), (f,)))) if head == HAS_LAW:
                noun = "density" if name == "with_density" else "probability mass function"
                return (self.math(value), f" has the {noun} ", self.math(f))
            case Call(Name("finite"), (members,)):
                return (self.math(members), " is finite")
            case Call(Name("almost"), (event,)) if not _is_closed(event) or _has_quantifier(event):
                return ("almost surely, ", *self.statement(event))
            case Call(Name("almost"), (event,)):
                return (self.math(event), " almost surely")
            case Binder("summable"):
                return (self.math(replace(node, kind="sum")), " converges")
            case Call(Name(kind), arguments) if kind in DECLARATIONS:
                return self._declaration(kind, arguments, (" is ", " form " if kind == "filtration" else " are "))
        return (self.math(node),)

    def conditions(self, nodes: Sequence[Node], that: bool = True) -> Text:
        """What follows "Suppose that". Wordy conditions each get their own "that", which shows where they end."""
        phrases = [self.statement(node) for node in nodes]
        if any(len(phrase) > 1 for phrase in phrases[:-1]):
            return series(phrases, ", and that ", ", that ") if that else series(phrases, ", and ", "; ")
        return series(phrases)

    def ranges(self, clauses: Sequence[ForClause], every: bool = True) -> Text:
        """What follows "for all" or, without `every`, "there is"."""
        each = "all " if every else ""
        return series(
            [replace(self, display=False)._range(clause, every) for clause in clauses], f" and {each}", f", {each}"
        )

    def names(self, names: Sequence[str]) -> Text:
        return series([("an outcome",) if name == OUTCOME else (self.math(Name(name)),) for name in names])

    def declarations(
        self, given: Sequence[Node], claims: Sequence[Node], before: Sequence[Node] = ()
    ) -> tuple[Text, list[Node]]:
        """The sentence that introduces the declared names, and the hypotheses that it does not cover.

        `claims` are the statement's other formulas. `before` are the hypotheses of settings, which have been stated.
        """
        events = {root(part) for formula in (*given, *claims) for node in tree.walk(formula) for part in _truths(node)}
        nodes = (node for formula in (*given, *claims) for node in tree.walk(formula))
        indexed = {node.base for node in nodes if isinstance(node, Index)}
        rest, phrases, sources = list(given), [], len(sampled(before))
        named = {root(name) for kind, names in map(declaration, before) if kind for name in names}
        for node in given:
            match node:
                case Call(Name(kind), arguments) if kind in DECLARATIONS:
                    heads = {root(argument) for argument in (arguments[:-1] if kind == "sample" else arguments)}
                    if "" in heads or heads & named:
                        continue
                    named |= heads
                    rest.remove(node)
                    if kind == "integer":
                        arguments = tuple(_take_bound(argument, rest) for argument in arguments)
                    noun = f"{kind} event" if heads <= events and f"{kind} event" in _NOUNS else kind
                    if noun == "random" and (families := tuple(one for one in arguments if one in indexed)):
                        if others := tuple(one for one in arguments if one not in indexed):
                            phrases.append(self._declaration(noun, others, (" be ", " be ")))
                        noun, arguments = "random family", families
                    phrase = self._declaration(noun, arguments, (" be ", " be "))
                    sources += kind in _INDEPENDENT_SOURCES
                    apart = kind in _INDEPENDENT_SOURCES and sources > 1
                    phrases.append((*phrase, ", independent of the above") if apart else phrase)
        return ("Let ", *series(phrases, ", and let ", ", let "), ". ") if phrases else (), rest

    def _declaration(self, kind: str, arguments: tuple[Node, ...], verbs: tuple[str, str]) -> Text:
        law: Text = ()
        if kind == "sample":
            arguments, law = arguments[:-1], (" of law ", self.math(arguments[-1]))
        several = len(arguments) > 1 or any(isinstance(argument, Binder) for argument in arguments)
        subjects: list[Text] = [(self._subject(argument),) for argument in arguments]
        if kind in _INDEPENDENT_SOURCES and not several:
            terms = self._terms(Index(arguments[0], Name("")), ForClause("", tree.Range(tree.number(1), Name("oo"))))
            subjects = [(row(self.math(arguments[0]), " = (", terms, ")"),)]
        return (*series(subjects), verbs[several] + _NOUNS[kind][several], *law)

    def _subject(self, node: Node) -> Box:
        match node:
            case Binder("()", Index(Name(), Name(i)) as term, (ForClause(j, tree.Range(), None, None) as over,)) if (
                i == j
            ):
                return self._terms(term, over)
            case Binder("()", Name(member), (ForClause(variable, Node() as members, None, None),)) if (
                member == variable
            ):
                return row(r"\text{the members of }", self.math(members))
        return self.math(node)

    def _terms(self, term: Index, over: ForClause) -> Box:
        assert isinstance(over.domain, tree.Range)
        terms = [self.math(replace(term, index=index)) if index else row(r"\dots") for index in dotted(over.domain)]
        return listed(terms)

    def _range(self, clause: ForClause, every: bool) -> Text:
        variable = self.math(Name(clause.variable))
        match clause:
            case ForClause(name, tree.Range(low, Name("oo"))):
                text: Text = ("integers " if every else "an integer ", self.math(Compare((Name(name), low), (">=",))))
            case ForClause(_, tree.Range() as values) if every:
                listing = listed(self.math(value) if value else row(r"\dots") for value in dotted(values))
                text = (row(variable, " = ", listing.deeper(3)),)
            case ForClause(_, None, None, Compare()):
                return (Printer(self.notation, MathStyle.TEXT).ranges([clause]),)
            case _:
                text = (Printer(self.notation, MathStyle.TEXT).ranges([replace(clause, condition=None)]),)
        if not clause.condition:
            return text
        condition = (
            self.statement(clause.condition)
            if _is_closed(clause.condition)
            else (self.math(clause.condition, Level.OR),)
        )
        return (*text, " such that " if _has_quantifier(clause.condition) else " with ", *condition)


def sampled(hypotheses: Sequence[Node]) -> list[Node]:
    """The declarations of samples and signs, which are all independent of each other."""
    return [node for node in hypotheses if declaration(node)[0] in _INDEPENDENT_SOURCES]


def _is_closed(node: Node) -> bool:
    """Whether its wording clearly ends, so that more words may follow it."""
    match node:
        case Binder("all", body, clauses):
            parts = [body, *(clause.condition for clause in clauses if clause.condition)]
            return _is_closed(body) and not any(map(_has_quantifier, parts))
        case Connective("and", left, right):
            return _is_closed(left) and _is_closed(right)
        case Connective() | Binder("any"):
            return False
        case Call(Name("almost"), (event,)):
            return _is_closed(event) and not _has_quantifier(event)
    return True


def _has_quantifier(node: Node) -> bool:
    """In its outer logic, which is put into words."""
    if isinstance(node, Connective):
        return _has_quantifier(node.left) or _has_quantifier(node.right)
    return isinstance(node, Binder) and node.kind in ("all", "any")


def _truths(node: Node) -> Sequence[Node]:
    """Its parts that are true or false. A random name that stands there is an event."""
    match node:
        case Call(Name("P"), (tree.Given(event, _),)):
            return [event]
        case Call(Name("P" | "indicator"), arguments):
            return arguments
        case Binder("all" | "any" | "P", body):
            return [body]
    return list(tree.children(node)) if isinstance(node, Connective | tree.Not) else []


def _take_bound(name: Node, hypotheses: list[Node]) -> Node:
    """For "Let n >= 1 be an integer": remove that bound from the hypotheses and return it."""
    for node in hypotheses:
        if isinstance(node, Compare) and node.operands[0] == name and node.relations in ((">=",), (">",)):
            hypotheses.remove(node)
            return node
    return name
