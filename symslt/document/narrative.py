"""What the prose adds to the context, sentence by sentence: hypotheses where they are understood, and else remarks."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property

from symslt.document import cues, shapes
from symslt.document.context import ProseContext
from symslt.document.equations import subjects, symbols
from symslt.document.links import certain, lone_symbols
from symslt.document.parts import Math
from symslt.document.sentences import Sentence
from symslt.document.shapes import Lifetime, ProseRole
from symslt.document.survey import Survey
from symslt.document.task import Said, Step
from symslt.formula import Node, tree
from symslt.formula.latex import spelling
from symslt.formula.latex.items import LETTER, has, outline, split

_REGION = re.compile(r"[(\[][^=<>]*,[^=<>]*[)\]]|[RZ]_bb\S*")


@dataclass(eq=False)
class Narrated:
    """A sentence, with the role of each of its formulas."""

    sentence: Sentence
    survey: Survey

    @cached_property
    def roles(self) -> list[ProseRole | None]:
        return shapes.roles(self.sentence, list(map(self.survey.relates, self.sentence.formulas)))

    @cached_property
    def in_passing(self) -> bool:
        return cues.in_passing(self.sentence)

    @cached_property
    def has_condition(self) -> bool:
        return cues.has_condition(self.sentence)

    @cached_property
    def supposes(self) -> bool:
        return cues.supposes(self.sentence)

    @property
    def trailers(self) -> list[int]:
        """The places of the hypotheses that belong to the display before."""
        return [k for k, role in enumerate(self.roles) if role and role.trails]

    @cached_property
    def is_limited(self) -> bool:
        """Whether it may put its display under a condition that was not understood."""
        understood = next((k for k, role in enumerate(self.roles[:-1]) if not role), max(0, len(self.roles) - 1))
        loose = any(map(self.survey.relates, self.sentence.formulas[understood:-1]))
        is_inferred = all(cues.is_inferred(self.sentence, k) for k in range(understood, len(self.roles) - 1))
        return cues.has_limit(" ".join(self.sentence.gaps[understood:])) or (loose and not is_inferred)

    @cached_property
    def moves(self) -> bool:
        """Whether it may give new ranges without saying to which symbols, as "on $[0, 1]$" does."""
        sentence = self.sentence
        written = [outline(self.survey.items.get(math, ())) for math in sentence.formulas]
        has_region = any(_REGION.fullmatch(text) and cues.is_place(sentence, k) for k, text in enumerate(written))
        return has_region or cues.moves_elsewhere(sentence)

    def stated(self, k: int) -> list[Node]:
        """The relations in an inline formula, if they have one plain reading."""
        math = self.sentence.formulas[k]
        found = self.survey.statements.get(math, [])
        if not self.survey.relates(math) or any(one.arrow or one.remarks or one.conditions for one in found):
            return []
        usage = self.survey.usage(math)
        return [node for one in found for items in (one.items, *one.asides) for node in certain(items, usage) or ()]

    def known(
        self, node: Node, math: Math, role: ProseRole | None, context: ProseContext, step: Step | None = None
    ) -> Said:
        """A hypothesis in its scope, or without a role a remark."""
        place = step.place if step else math.source.place(math.start)
        if not role:
            remark = Said(node, place, context.sentence, Lifetime.BLOCK, bears=False, names=True, step=step)
            is_brief = (self.has_condition or remark.is_particular) and not self.supposes
            return replace(remark, scope=Lifetime.SENTENCE) if is_brief or self.in_passing else remark
        known = Said(node, place, context.sentence, role.scope, True, True, role.names, role.narrows, step)
        if context.in_hypotheses and role.scope is Lifetime.SENTENCE:
            context.conditions += [] if role.trails or known.is_particular else [known]
        elif context.in_hypotheses and not (role.trails or (known.is_particular and not role.names)):
            return replace(known, scope=max(role.scope, Lifetime.THEOREM))
        is_provisional = known.is_particular or (context.indirect and not known.equation)
        if is_provisional and Lifetime.ARGUMENT < role.scope < Lifetime.DEFINITION:
            return replace(known, scope=Lifetime.ARGUMENT)
        if role.scope is Lifetime.ARGUMENT and not (role.narrows or self.sentence.display):
            return replace(known, scope=Lifetime.SENTENCE)  # "for ..., " governs only the claim beside it
        return known

    def tell_ahead(self, context: ProseContext) -> None:
        """Adds what these words, which follow a display, say of it."""
        for k in self.trailers:
            self.tell(k, context)
        if self.moves:
            context.leave_ranges()
        if not self.trailers and cues.restricts(self.sentence):
            for math in self.sentence.formulas[:1]:
                context.forget(lone_symbols(self.survey.items.get(math, ()), self.survey.usage(math)))

    def tell(self, k: int, context: ProseContext, step: Step | None = None) -> list[Said]:
        """Adds inline formula `k` to the context, and returns its relations. `step` is its own check, if it has one."""
        math, role, nodes = self.sentence.formulas[k], self.roles[k] or self._defining(k), self.stated(k)
        has_law = has(self.survey.items.get(math, ()), [spelling.SIM])
        names = self._introduce(k, role, [] if has_law else nodes, context)  # more may be meant than the law says
        said = [self.known(node, math, role, context, step) for node in nodes]
        qualities = shapes.qualities(self.sentence, k) if names else set()
        if qualities is None:
            context.described |= names
        elif role and not (len(nodes) == 1 and said[0].equation):
            implied = [node for name in sorted(names) for node in _implied(name, qualities, bool(nodes))]
            said += [self.known(node, math, role, context) for node in implied]
        if not nodes and cues.is_probability(self.sentence, k):
            for name in sorted(names):
                unit = tree.Compare((tree.number(0), tree.Name(name), tree.number(1)), ("<=", "<="))
                context.add(replace(self.known(unit, math, None, context), scope=Lifetime.BLOCK))
        if self.sentence.gaps[k + 1].startswith(("for all", "for every")):
            context.bounded.update(*map(_bounded_calls, nodes))
        for known in said:
            if known.supposed:
                context.suppose(known)
            else:
                context.mention(known, cues.is_inferred(self.sentence, k))
        if not (role or self.supposes) and self.survey.relates(math):
            context.in_hypotheses = False
        return said[: len(nodes)]

    def _defining(self, k: int) -> ProseRole | None:
        """`:=` defines in any sentence that does not limit it."""
        items = self.survey.items.get(self.sentence.formulas[k], ())
        is_limited = self.sentence.gaps[k + 1].lstrip(", ").startswith(("for", "on"))
        if has(items, spelling.DEFINING) and not (is_limited or self.in_passing or self.has_condition):
            return ProseRole(Lifetime.BLOCK, names=True)
        return None

    def _introduce(self, k: int, role: ProseRole | None, nodes: list[Node], context: ProseContext) -> set[str]:
        """Returns the symbols that formula `k` is about, and ends what was known of those that may be new."""
        sentence, math = self.sentence, self.sentence.formulas[k]
        items = self.survey.items.get(math, ())
        names = set().union(*map(subjects, nodes))
        if not nodes and has(items[:1], [LETTER]):
            names = lone_symbols(split(items, spelling.ANY_RELATION)[0][0], self.survey.usage(math))
        if has(items, [spelling.SIM]):
            context.forget_laws(names)
        if has(items, [r"\leftarrow", r"\gets"]):
            context.overwrite(names)
        elif not nodes and ((role and not role.narrows) or cues.is_anew(sentence, k) or has(items[1:2], [r"\to"])):
            context.forget(names)
        if not nodes and self.survey.relates(math) and not cues.is_inferred(sentence, k):  # it could not be read
            context.described |= names | {item.text for item in items if item.head == LETTER}
            context.limited |= bool(role and role.narrows)
        if names and cues.is_extremal(sentence, k):
            context.extremal |= names
        if names and (cues.is_peculiar(sentence, k) or has(items, [spelling.SIM])):
            context.peculiar |= names
        return names


def _bounded_calls(relation: Node) -> list[Node]:
    """`f(x)` in `f(x) <= 1` or `|f(x)| <= B`."""
    calls = [part for part in tree.walk(relation) if isinstance(part, tree.Call) and symbols(part.function)]
    return list(calls) if len(calls) == 1 else []


def _implied(name: str, qualities: set[str], has_range: bool) -> list[Node]:
    """The hypotheses in words such as "a positive integer"."""
    if not name.isalpha() or "random" in qualities:
        return []
    symbol, zero = tree.Name(name), tree.number(0)
    nodes: list[Node] = [tree.call("integer", symbol)] if qualities & {"integer", "integers"} else []
    if "positive" in qualities and not has_range:
        nodes.append(tree.Compare((symbol, zero), (">",)))
    elif qualities & {"non-negative", "nonnegative"} and not has_range:
        nodes.append(tree.Compare((symbol, zero), (">=",)))
    return nodes
