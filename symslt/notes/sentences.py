"""Hypotheses and claims in a mathematician's words: "Let X_1, ..., X_n be independent"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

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
from symslt.notes.counts import counted
from symslt.notes.phrases import Phrase
from symslt.notes.shapes import member_of, names_in
from symslt.notes.text import Text, plain, series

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
_WORDS = {"and": " and ", "or": " or ", "<=>": " if and only if "}
_INTEGERS = {"all": "integers ", "no": "integer ", "some": "an integer "}
_INDEPENDENT_SOURCES = ("sample", "signs")


@dataclass(frozen=True)
class Wording:
    """Puts formulas into words. With `display`, their mathematics is set at full height."""

    notation: Notation
    display: bool = False
    words: Mapping[str, Phrase] = field(default_factory=dict)  # of defined properties, by name
    naturals: frozenset[str] | None = None  # if these are known, `card(1..n)` is set as n

    def math(self, node: Node, needs: Level = Level.FORMULA) -> Box:
        if self.naturals is not None:
            node = counted(node, self.naturals)
        return Printer(self.notation, MathStyle.DISPLAY if self.display else MathStyle.TEXT).box(node, needs)

    def displayed(self, node: Node) -> Box:
        """A statement as one line of a display, with its words."""
        spans = replace(self, display=True).statement(node)
        items: list[Box | Break | str] = []
        # Space round "and" would make it seem to bind loosest, so after a word that governs it, words are set close.
        quantified = isinstance(spans[0], str) or any(span in ("(", ", ", ", and ") for span in spans)
        for span in spans:
            if isinstance(span, Box):
                if items and str(span).startswith("-"):  # after a word, TeX would space it as a difference
                    span = replace(span, parts=("{-}", str(span.parts[0])[1:], *span.parts[1:]))
                items.append(span.deeper(1) if spans[1:] else span)
            elif span == " for all " and not quantified:
                items += [r" \quad ", Break(0), r"\text{for all }"]
                quantified = True
            elif span in (" and ", " or ", " if and only if ") and not quantified:
                items += [r" \quad ", Break(0), rf"\text{{{str(span).strip()}}} \quad "]
            else:
                items += [rf"\text{{{span}}}", Break(1)]
                quantified |= span in ("there is ", "there is some ", "there are ", "for all ", "if ")
        return row(*items)

    def statement(self, node: Node) -> Text:
        """Words for the outer logic, as far as they leave no doubt about what governs what."""
        match node:
            case Binder("all", Compare((Name(x), larger), ("in",)), (ForClause(y, Node() as smaller, None, None),)) if (
                x == y and x not in tree.free_names(larger)
            ):
                return (row(self.math(smaller, Level.SUM), r" \subseteq ", self.math(larger, Level.SUM)),)
            case Binder("all", body, clauses) if is_closed(node):
                return (*self.statement(body), " for all ", *self.ranges(clauses))
            case Binder("all"):
                return self._for_all(node)
            case Binder("any") if members := member_of(node):
                return (self.math(members), " is not empty")
            case Binder("any", body, clauses):
                return (*self.existence(clauses), " such that ", *self.statement(body))
            case Connective("=>", left, right) if is_closed(left):
                return ("if ", *self.statement(left), ", then ", *self.statement(right))
            case Connective("and", Call(Name("integrable"), (term,)), Call(Name("measurable"), (same, _)) as right) if (
                term == same
            ):
                subject, _, condition = self.statement(right)
                return (subject, " is integrable and measurable with respect to ", condition)
            case Connective("and") if is_closed(node) and not _has_quantifier(node):
                return series([self.statement(part) for part in tree.conjuncts(node)])
            case Connective("and", left, right) if is_closed(left):
                joint = ", and " if _has_quantifier(node) or not is_closed(right) else " and "
                last = self._alternatives(right) if _is_a(right, "or", "<=>") else self.statement(right)
                return (*self.statement(left), joint, *last)
            case Connective("or" | "<=>" as word, Compare() as left, Compare() as right):
                return (self.math(left), _WORDS[word], self.math(right))
            case Connective("=>", left, right) if self._has_words(node):
                return ("if ", *self.enclosed(left), ", then ", *self.statement(right))
            case Connective(word, left, right) if self._has_words(node):
                last = self.statement(right) if isinstance(right, Binder) else self.enclosed(right)
                if isinstance(right, Binder) and right.kind == "all":
                    last = self._for_all(right)
                return (*self.enclosed(left), _WORDS[word], *last)
            case tree.Not(Binder("any", body, (clause,))):
                return ("there is no ", *self._range(clause, "no"), " such that ", *self.statement(body))
            case tree.Not(inner) if _has_quantifier(inner) or (isinstance(inner, Call) and self._has_words(inner)):
                return ("it is not true that ", *self.enclosed(inner))
            case tree.Not(Name() | Index() | Call() | Compare() as inner):
                return (self.math(inner), " fails")
            case Call(Name(name), arguments) if name in self.words:
                return self.words[name].filled(arguments, self.math)
            case Name(name) if name in self.words:
                return self.words[name].filled((), self.math)
            case Name(name) if name not in ("True", "False"):
                return (self.math(node), " holds")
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
            case Call(Name("almost"), (event,)) if isinstance(event, Connective) or _has_quantifier(event):
                return ("almost surely, ", *self.statement(event))
            case Call(Name("almost"), (event,)):
                return (self.math(event), " holds almost surely" if isinstance(event, Name) else " almost surely")
            case Binder("summable"):
                return (self.math(replace(node, kind="sum")), " converges")
            case Call(Name(kind), arguments) if kind in DECLARATIONS:
                return self._declaration(kind, arguments, (" is ", " form " if kind == "filtration" else " are "))
        return (self.math(node),)

    def quoted(self, node: Node) -> Text:
        """A formula in a message, which may be a statement or a term. A name by itself is taken for a term."""
        return (self.math(node),) if isinstance(node, Name) else self.statement(node)

    def existence(self, clauses: Sequence[ForClause]) -> Text:
        """The words before "such that". A bare name gets "some", or "there is a" would seem to lack its noun."""
        verb = "there is some " if clauses[0] == ForClause(clauses[0].variable) else "there is "
        return ("there are " if clauses[1:] else verb, *self.ranges(clauses, every=False))

    def _alternatives(self, node: Node) -> Text:
        """An "or" or an "if and only if" that ends a list of conditions, marked off from those before it."""
        match node:
            case Connective("or", Compare(), Compare()):
                return ("either ", *self.statement(node))
        return self.enclosed(node)

    def _for_all(self, node: Binder) -> Text:
        claim = self.statement(node.body)
        return ("for all ", *self.ranges(node.clauses), ", " if isinstance(claim[0], str) else ", we have ", *claim)

    def enclosed(self, node: Node) -> Text:
        """A statement as a part of a larger one: in brackets, if it has logic of its own."""
        words = self.statement(node)
        has_logic = isinstance(node, Connective) or _has_quantifier(node) or not is_closed(node)
        return ("(", *words, ")") if has_logic else words

    def _has_words(self, node: Node) -> bool:
        """Whether some part of its outer logic is a quantifier, or a property that has a wording."""
        if isinstance(node, Connective | tree.Not):
            return any(map(self._has_words, tree.children(node)))
        return (not isinstance(node, Name) or node.name in self.words) and any(
            isinstance(span, str) for span in self.statement(node)
        )

    def introduced(
        self, names: Sequence[str], conditions: Sequence[Node], every: bool = False
    ) -> tuple[Text, list[Node]]:
        """What follows "Fix" or "For every", as in "f in F and x", and the conditions that this leaves unsaid."""
        rest, phrases = list(conditions), []
        for k, name in enumerate(names):
            own = (
                node for node in rest if _is_about(node, name) and not set(names[k + 1 :]) & set(tree.free_names(node))
            )
            phrase: Text = (("outcome",) if every else ("an outcome",)) if name == OUTCOME else (self.math(Name(name)),)
            if condition := next(own, None):
                rest.remove(condition)
                phrase = (self.math(condition),)
                match condition:
                    case Compare((_, tree.Range(_, Name("oo")) as values), ("in",)):
                        article = ("all" if names[1:] else "no") if every else "some"
                        phrase = self._range(ForClause(name, values), article)
            phrases.append(phrase)
        is_ranged = [
            len(phrase) > 1 or plain(phrase) != plain(self.names([name]))
            for phrase, name in zip(phrases, names, strict=True)
        ]
        if not any(set(tree.free_names(node)[1:]) & set(names) for node in conditions if node not in rest):
            # "x and f in F" would seem to put both in F.
            phrases = [
                phrase for _, phrase in sorted(zip(is_ranged, phrases, strict=True), key=lambda pair: not pair[0])
            ]
        return series(phrases), rest

    def conditions(self, nodes: Sequence[Node], that: bool = True) -> Text:
        """What follows "Suppose that". Wordy conditions each get their own "that", which shows where they end."""
        phrases = [self.statement(node) for node in nodes]
        if nodes[1:] and _is_a(nodes[-1], "or", "<=>") and not that:
            phrases[-1] = self._alternatives(nodes[-1])
        if not that:
            phrases[:-1] = [self.statement(node) if is_closed(node) else self.enclosed(node) for node in nodes[:-1]]
        if any(len(phrase) > 1 for phrase in phrases[:-1]) or (nodes[1:] and not is_closed(nodes[-1])):
            return series(phrases, ", and that ", ", that ") if that else series(phrases, ", and ")
        return series(phrases)

    def ranges(self, clauses: Sequence[ForClause], every: bool = True) -> Text:
        """What follows "for all" or, without `every`, "there is"."""
        is_bare = all(clause == ForClause(clause.variable) for clause in clauses)
        each = "all " if every and not is_bare else ""
        phrases: list[Text] = []
        for _, neighbours in groupby(clauses, lambda clause: clause.domain):
            run = list(neighbours)
            if run[1:] and _share_a_set(run):
                names = listed(self.math(Name(clause.variable)) for clause in run[:-1])
                phrases.append((row(names, ", ", Printer(self.notation, MathStyle.TEXT).ranges(run[-1:])),))
            else:
                phrases += [replace(self, display=False)._range(clause, "all" if every else "some") for clause in run]
        return series(phrases, f" and {each}", f", {each}")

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
        indexed = {next(tree.children(node)) for node in nodes if isinstance(node, Index | Call)}
        given = _integers_together(given)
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
        pairs = (series(phrases[k : k + 2], ", and let ") for k in range(0, len(phrases), 2))
        return tuple(span for pair in pairs for span in ("Let ", *pair, ". ")), rest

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
            case Binder("()", Call() as value, (ForClause(_, None, None, None),)):
                return row(r"\text{all the values }", self.math(value))
        return self.math(node)

    def _terms(self, term: Index, over: ForClause) -> Box:
        assert isinstance(over.domain, tree.Range)
        terms = [self.math(replace(term, index=index)) if index else row(r"\dots") for index in dotted(over.domain)]
        return listed(terms)

    def _range(self, clause: ForClause, article: str) -> Text:
        """What follows "all", "no" or, with "some", "there is"."""
        variable = self.math(Name(clause.variable))
        match clause:
            case ForClause(name, tree.Range(low, Name("oo"))):
                text: Text = (_INTEGERS[article], self.math(Compare((Name(name), low), (">=",))))
            case ForClause(_, tree.Range() as values) if article == "all":
                listing = listed(self.math(value) if value else row(r"\dots") for value in dotted(values))
                text = (row(variable, " = ", listing.deeper(3)),)
            case ForClause(name, Name("Reals"), None, Compare((low, Name(inner), high), (first, second))) if (
                inner == name and {first, second} <= {"<", "<="} and name not in names_in([low, high])
            ):
                ends = (
                    "(" if first == "<" else "[",
                    self.math(low),
                    ", ",
                    self.math(high),
                    ")" if second == "<" else "]",
                )
                return (row(variable, r" \in ", *ends),)
            case ForClause(_, None, None, Compare()):
                return (Printer(self.notation, MathStyle.TEXT).ranges([clause]),)
            case _:
                text = (Printer(self.notation, MathStyle.TEXT).ranges([replace(clause, condition=None)]),)
        if not clause.condition:
            return text
        condition = (
            self.statement(clause.condition)
            if is_closed(clause.condition)
            else (self.math(clause.condition, Level.OR),)
        )
        return (*text, " such that " if self._has_words(clause.condition) else " with ", *condition)


def _as_an_integer(hypothesis: Node) -> list[Node]:
    match hypothesis:
        case Compare((Name() as name, tree.Range(tree.Number() as low, Name("oo"))), ("in",)):
            return [tree.call("integer", name), Compare((name, low), (">=",))]
    return [hypothesis]


def _integers_together(given: Sequence[Node]) -> list[Node]:
    """With one declaration of all the names that are integers, in the place of the first."""
    given = [part for node in given for part in _as_an_integer(node)]
    found = [node for node in given if declaration(node)[0] == "integer"]
    found = [node for node in found if all(isinstance(name, Name) for name in declaration(node)[1])]
    names = dict.fromkeys(name for node in found for name in declaration(node)[1])
    return [
        tree.call("integer", *names) if node in found else node
        for node in dict.fromkeys(given)
        if node not in found[1:]
    ]


def sampled(hypotheses: Sequence[Node]) -> list[Node]:
    """The declarations of samples and signs, which are all independent of each other."""
    return [node for node in hypotheses if declaration(node)[0] in _INDEPENDENT_SOURCES]


def is_closed(node: Node) -> bool:
    """Whether its wording clearly ends, so that more words may follow it."""
    match node:
        case Binder("all", body, clauses):
            parts = [body, *(clause.condition for clause in clauses if clause.condition)]
            return is_closed(body) and not any(map(_has_quantifier, parts))
        case Connective("and", left, right):
            return is_closed(left) and is_closed(right)
        case Connective() | Binder("any"):
            return member_of(node) is not None
        case tree.Not(inner):
            return not _has_quantifier(inner)
        case Call(Name("almost"), (event,)):
            return not isinstance(event, Connective) and not _has_quantifier(event)
    return True


def _has_quantifier(node: Node) -> bool:
    """In its outer logic, which is put into words."""
    if isinstance(node, Connective | tree.Not):
        return any(map(_has_quantifier, tree.children(node)))
    return isinstance(node, Binder) and node.kind in ("all", "any") and not member_of(node)


def _share_a_set(clauses: Sequence[ForClause]) -> bool:
    """Whether they can be written as "a, b in S"."""
    members = clauses[0].domain
    is_a_set = members is not None and not isinstance(members, tree.Range)
    return is_a_set and all(clause == ForClause(clause.variable, members) for clause in clauses)


def _is_a(node: Node, *operators: str) -> bool:
    return isinstance(node, Connective) and node.operator in operators


def _is_about(condition: Node, name: str) -> bool:
    """Whether it reads like `x in S` or `x > 0`, so that it can stand in the place of the name."""
    match condition:
        case Compare((Name(subject), other), (relation,)):
            return subject == name and relation != "==" and name not in tree.free_names(other)
    return False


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
