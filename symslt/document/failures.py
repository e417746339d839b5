"""A step that was not shown: is it false, does it look like a slip, or does it only rest on the prose?"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice

from symslt.document import assumptions, repairs
from symslt.document.attempts import Attempts
from symslt.document.equations import Equation, Inexpressible, is_symbol, symbols
from symslt.document.kinds import Kind
from symslt.document.problems import Framing
from symslt.document.task import Judgement
from symslt.formula import to_text, tree
from symslt.formula.substitution import replaced
from symslt.formula.tree import Arithmetic, Binder, Compare, Name, Node, Number
from symslt.proof import evidence
from symslt.proof.report import Finding, Verdict

MAX_REPAIRS = 400
REPAIR_SECONDS = 4.0


def explained(framings: Sequence[Framing], attempts: Attempts) -> Judgement:
    scalar = [framing for framing in framings if not framing.whole]
    whole = [framing for framing in framings if framing.whole]
    if scalar and not scalar[0].reading.task.qualified:
        if excuse := _excuse(scalar[-1], attempts):
            return Judgement(Finding(Verdict.UNKNOWN, excuse))
        fullest = (whole or scalar)[-1]
        found = attempts.failure(fullest.problem(_context(fullest, attempts))) if fullest.reading.given else None
        if found and found.verdict is Verdict.AMBIGUOUS:  # a directive has a reading under which it may hold
            return Judgement(replace(found, message=fullest.abstraction.restored(found.message)))
        if finding := _refutation(fullest, attempts):
            return Judgement(finding, tuple(fullest.definitions_used))
        termwise = list(_termwise(scalar[-1]))
        for framing in [*scalar[-2:], *whole, *termwise]:
            if finding := _slip(framing, attempts, framing in termwise):
                return Judgement(finding, tuple(framing.definitions_used))
    return Judgement(Finding(Verdict.UNKNOWN, _advice(framings[0], attempts)))


def _context(framing: Framing, attempts: Attempts) -> list[Node]:
    return attempts.consistent(framing, list(framing.facts.values()))


def _heeds_text(framing: Framing, extra: Sequence[Node]) -> bool:
    """Otherwise no point was found at which the text's facts hold, and a failure elsewhere means nothing."""
    return all(fact in extra for fact in framing.facts.values())


def _excuse(framing: Framing, attempts: Attempts) -> str:
    """A convention under which the step is right."""
    claim, extra = framing.claim, _context(framing, attempts)
    if not (isinstance(claim, Compare) and len(claim.operands) == 2 and attempts.failure(framing.problem(extra))):
        return ""
    binary = Compare(tuple(replaced(side, {Name("log"): Name("log2")}) for side in claim.operands), ("==",))
    is_unmarked = binary.operands != claim.operands and Name("log2") not in tree.walk(claim)
    is_right = partial(_holds, framing, extra, attempts)
    if is_unmarked and (
        is_right(binary) or (not symbols(claim) and is_right(replace(binary, relations=claim.relations)))
    ):
        return "fails for the natural logarithm, but not if log is to base 2; write `\\log_2` to check that"
    for rounded, exact in (claim.operands[:2], claim.operands[1::-1]):
        if claim.relations == ("==",) and isinstance(rounded, Number) and "." in rounded.text:
            unit = tree.number(Fraction(1, 10 ** len(rounded.text.partition(".")[2])))
            near = Compare((tree.call("abs", Arithmetic("-", exact, rounded)), unit), ("<",))
            if is_right(near):
                return f"holds only after rounding to {rounded.text}"
    return ""


def _holds(framing: Framing, extra: Sequence[Node], attempts: Attempts, claim: Node) -> bool:
    return not attempts.failure(framing.problem(extra, claim))


def _refutation(framing: Framing, attempts: Attempts) -> Finding | None:
    """Only where the directives speak of every symbol, and nothing was made an unknown or guessed."""
    reading = framing.reading
    moments = filter(assumptions.is_moment, tree.walk(framing.claim))
    is_exact = (
        framing.is_complete
        and not framing.presumed
        and not framing.has_other_kinds
        and all(symbols(moment) & reading.declared_random for moment in moments)
    )
    if not (is_exact and symbols(framing.claim) <= reading.mentioned and _is_a_claim(framing)):
        return None
    extra = _context(framing, attempts)
    problem = framing.problem(extra)
    found = attempts.failure(problem) or evidence.counterexample(problem, True, max(0.0, attempts.seconds / 3))
    if not found or not _heeds_text(framing, extra):
        return None
    if found.verdict is Verdict.UNDEFINED and any(map(assumptions.has_wider_meaning, tree.walk(framing.claim))):
        return None
    repair = _repair(framing, extra, found, attempts) if found.verdict is Verdict.REFUTED else ""
    is_doubtful = reading.task.described or not framing.lost.isdisjoint(symbols(reading.claim))
    if is_doubtful or framing.definitions_used:  # the verdict would rest on how the prose was read
        if found.verdict is not Verdict.REFUTED or (is_doubtful and not repair):
            return None
        found = Finding(Verdict.SUSPECT, found.message)
    return replace(found, message=_with_repair(framing.abstraction.restored(found.message), repair))


def _is_a_claim(framing: Framing) -> bool:
    """`\\epsilon = ...` may be a definition, and `n \\epsilon^2 \\ge 2` a condition, whatever ranges were given."""
    reading, names = framing.reading, symbols(framing.claim)
    equation = Equation.of(reading.claim)
    if (
        reading.task.concluded
        or reading.task.by
        or (equation and any(equation.head == let.head for let in reading.lets))
    ):
        return True
    is_linked = any(len(symbols(hypothesis) & names) > 1 for hypothesis in framing.firm) or framing.has_chance
    both_sides = all(map(symbols, tree.children(framing.claim)))
    is_closed = framing.is_related and (both_sides or len(names) < 2)
    return not (equation and not is_linked) and (reading.task.aimed_at or is_linked or is_closed)


def _with_repair(message: str, repair: str) -> str:
    first, newline, rest = message.partition("\n")
    return first + repair + newline + rest


def _slip(framing: Framing, attempts: Attempts, termwise: bool) -> Finding | None:
    claim, reading = framing.claim, framing.reading
    if not (isinstance(claim, Compare) and len(claim.operands) == 2 and _invites_repair(framing, claim)):
        return None
    extra = _context(framing, attempts)
    found = attempts.failure(framing.problem(extra))
    if not (found and found.verdict is Verdict.REFUTED and _heeds_text(framing, extra)):
        return None
    repair = _repair(framing, extra, found, attempts)
    if not repair:
        has_unknowns = (
            framing.has_chance
            or framing.has_other_kinds
            or any(isinstance(part, tree.Index) for part in tree.walk(claim))
        )
        is_indirect = termwise or framing.presumed or framing.definitions_used or Equation.of(reading.claim)
        if has_unknowns or is_indirect or _has_unused_facts(framing) or not _is_alike(claim):
            return None
        if any(not attempts.failure(framing.problem(narrow)) for narrow in _narrow_ranges(framing, claim, extra)):
            return None
    where = framing.abstraction.restored(found.message.partition("\n")[0])
    return Finding(Verdict.SUSPECT, "term by term, " * termwise + where + repair)


def _has_unused_facts(framing: Framing) -> bool:
    """Whether the text defines or relates one of the claim's symbols in a way that could not be used."""
    defined = symbols(*(one.head for one in framing.reading.task.known if isinstance(one, Equation)))
    return not (defined | framing.lost).isdisjoint(symbols(framing.reading.claim))


def _is_alike(claim: Compare) -> bool:
    return symbols(claim.operands[0]) == symbols(claim.operands[1]) and claim.relations != ("!=",)


def _invites_repair(framing: Framing, claim: Compare) -> bool:
    """Almost any inequality can be mended somehow, so one needs a further reason to be thought a slip."""
    reading = framing.reading
    if "I" in symbols(claim) or not framing.is_complete:  # the identity matrix, or a condition that was lost
        return False
    if any(reading.kinds.of(part) >= Kind.COMPLEX for part in tree.children(reading.claim)):
        return False
    has_capitals = any(name[0].isupper() for name in framing.invented | reading.declared_random)
    if has_capitals and any(name[0].islower() and not reading.kinds.is_random(name) for name in framing.invented):
        return False  # in `Var(X + c)`, the failure may come from taking `c` to be random
    if reading.task.concluded or reading.task.by or (_is_alike(claim) and not framing.has_chance):
        return True
    if claim.relations == ("==",):
        is_closed = framing.is_related and not any(map(is_symbol, claim.operands))
        return is_closed or any(len(symbols(fact)) > 1 for fact in (*framing.facts.values(), *framing.firm))
    uses = Counter(part.name for part in tree.walk(claim) if isinstance(part, Name))
    if framing.is_related and not framing.whole and all(uses[name] > 1 for name in symbols(claim)):
        return True  # `p(1 - p) <= 1/8` is a claim, where `n eps^2 >= 2` is a condition
    is_spoken_for = symbols(reading.claim) <= reading.mentioned and reading.task.aimed_at
    return is_spoken_for and not (framing.whole or any(map(is_symbol, tree.children(reading.claim))))


def _narrow_ranges(framing: Framing, claim: Compare, extra: Sequence[Node]) -> Iterator[list[Node]]:
    """Where the prose may have put the symbols: at the labels -1 and 1, near their usual limits, or well above 1."""
    free = sorted(symbols(claim) - symbols(*framing.firm))
    if free and claim.relations == ("==",):
        yield [Compare((Name(name), tree.Listed((tree.number(-1), tree.number(1)))), ("in",)) for name in free]
    elif free:
        yield [*extra, *map(assumptions.near_limit, free)]
        yield [*framing.facts.values(), *(Compare((Name(name), tree.number(3)), (">=",)) for name in free)]


def _repair(framing: Framing, extra: Sequence[Node], failure: Finding, attempts: Attempts) -> str:
    """The first small change that no known point refutes, and that the prover then accepts. Exact ones come first."""
    written = framing.reading.claim
    if not (isinstance(written, Compare) and len(written.operands) == 2):
        return ""
    end = time.process_time() + REPAIR_SECONDS
    witnesses = [failure.counterexample or {}]
    letters = sorted(symbols(framing.claim) & symbols(written)) * all(map(symbols, written.operands))
    changes = list(islice(repairs.candidates(written, letters, framing.whole), MAX_REPAIRS))

    def survives(claim: Node) -> bool:
        problem = framing.problem(extra, claim)
        if any(evidence.confirm(problem, witness) for witness in witnesses):
            return False
        if found := attempts.failure(problem):
            witnesses.insert(0, found.counterexample or {})
        return not found

    tries: list[tuple[repairs.Change, tuple[str, ...]]] = [(change, ("==",)) for change in changes]
    if written.relations != ("==",):
        loose = [*repairs.turned_round(written), *(change for change in changes if change[1][0].isdigit())]
        tries += [(change, ()) for change in loose]
    for (change, words), relations in tries:
        with suppress(Inexpressible):
            if (
                attempts.seconds < 0.3
                or time.process_time() > end
                or not isinstance(claim := framing.convert(change), Compare)
            ):
                break
            if survives(replace(claim, relations=relations or claim.relations)):
                verdict = attempts.settle(framing, extra, claim).verdict
                if verdict in (Verdict.PROVED, Verdict.TESTED):
                    holds = "holds" if verdict is Verdict.PROVED else "passes the tests"
                    return f"; it {holds} with {words}: `{to_text(change)}`"
    return ""


def _termwise(framing: Framing) -> Iterator[Framing]:
    """`a * sum(x) <= b * sum(y)` as `a*x <= b*y`. A failure there is no counterexample, but it may show a slip."""
    reading = framing.reading
    sums = [_the_sum(side) for side in tree.children(reading.claim)]
    if len(sums) == 2 and sums[0] and sums[1] and sums[0].clauses == sums[1].clauses:
        claim = replaced(reading.claim, {total: total.body for total in sums if total})
        if not set(tree.bound_names(sums[0])) & set(tree.free_names(reading.claim)):
            with suppress(Inexpressible):
                yield Framing(replace(reading, claim=claim), facts=True, definitions=True)


def _the_sum(node: Node) -> Binder | None:
    if isinstance(node, Arithmetic) and node.operator == "*":
        found = [total for total in map(_the_sum, (node.left, node.right)) if total]
        return found[0] if len(found) == 1 else None
    return node if isinstance(node, Binder) and node.kind == "sum" else None


def _advice(framing: Framing, attempts: Attempts) -> str:
    """What would settle the step."""
    reading, last = framing.reading, attempts.last
    if (
        last
        and last.verdict is Verdict.UNKNOWN
        and (reading.task.by or not attempts.failure(framing.problem(framing.usual)))
    ):
        return framing.abstraction.restored(last.message) or "no proof was found"
    if equation := Equation.of(reading.claim):
        return f"may be a definition; if so write `:=`, or say what `{to_text(equation.head)}` is with `symslt: let`"
    unknown = sorted(name for name in symbols(reading.claim) - reading.mentioned if not name.endswith(("⟩", "_range")))
    if not unknown:
        return "does not follow from the directives; add `symslt: given`, or cite a result with `symslt: by`"
    has_chance = any(map(assumptions.is_moment, tree.walk(reading.claim)))
    directives = "`symslt: given random(...)` and `symslt: by`" if has_chance else "`symslt: given` or `symslt: let`"
    return f"rests on the text; say what is known of {', '.join(unknown[:6])} with {directives}"
