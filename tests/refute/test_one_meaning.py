"""The refuter reads a written formula, and the kernel reads it as a term. On a finite model the two must agree.

The terms are evaluated here, by code that shares nothing with either.
"""

import math
import random
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product

from mpmath import MPContext

from symslt.formula import Abbreviation, FormulaError, Problem, read
from symslt.kernel.statement import state_problem
from symslt.numeric.budget import Budget
from symslt.proof import evidence
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.confirm.ruling import Status, judge_witness

mp = MPContext()
mp.dps = 60
TINY = mp.mpf(10) ** -40
NUMBERS = [mp.mpf(k) for k in range(-3, 6)]  # they hold every set of the models, and every step of their tables
POINTS = (1, 2)  # the only points of a sample that the formulas read

DECLARED = ["random(X, Y, A)", "sample(Z, D)", "signs(sigma)", "vector(u, v)", "integer(n)", "t in Reals"]
SORTED = ["E(Z[1]) + f(0) + a[1] + h(True) + X + Y in Reals", "A or True", "0 in S or True"]
DEFINED = ["L(g) = E((X - g)^2)", "M = X + Z[1]", "m[i] = a[i]/t", "first(x) = x[1]"]

# `#` is a number, `?` a condition, `@` a set, `$` an index, `%` a vector, and `~` a name that the formula binds.
GRAMMAR = {
    "#": """(# + #) ; (# - #) ; (#*#) ; (#/#) ; (-#) ; (#)^2 ; (#)^(-1) ; (#)^$ ; (#)^(1/2) ; abs(#) ; min(#, #) ;
        max(#, #) ; floor(#) ; ceil(#) ; log(#) ; exp(min(#, 3)) ; factorial($) ; binomial($, $) ; indicator(?) ;
        (# if ? else #) ; f(#) ; h(?) ; L(#) ; E(#) ; E(#*X) ; E(M*#) ; P(?) ; Var(# + Y) ; Cov(X*#, Y) ; E(# for Z) ;
        E(# for sigma) ; E(~ + # for ~ \\ D) ; E(h(b)*# for b \\ coin) ; sum(# for ~ in @) ; prod(# for ~ in @) ;
        sum(# for ~ in @ if ?) ; max(# for ~ in @) ; inf(# for ~ in @) ; sup(h(b) + # for b) ; sup(f(x) for x) ;
        card(@) ; inner(%, %) ; norm(%) ; Z[1 := #][1] ; a[$ := #][$] ; first(Z) ; [~*X + t for ~ in Ints][$]""",
    "?": """# <= # ; # < # ; # == # ; # != # ; # >= # > # ; $ in @ ; $ not in @ ; (not ?) ; (? and ?) ; (? or ?) ;
        (? => ?) ; (? <=> ?) ; all(? for ~ in @) ; any(? for ~ in @) ; all(? for ~ in @ if ?) ; almost(?) ;
        all(? for outcome) ; any(? for outcome) ; @ == @ ; @ != {} ; % == % ;
        all(h(b) <= # for b) ; any(h(b) > # and not b for b) ; all(f(x) >= # for x in Reals) ; E((#*X)^2) < oo""",
    "@": "$..$ ; {$, $} ; {~ for ~ in @ if ?} ; {f(~) for ~ in @} ; (@ + {$}) ; (@ - {$})",
    "$": "floor(min(max(#, -2), 3))",
    "%": "(% + %) ; (% - %) ; (#*%) ; sum(# * % for ~ in @) ; E(X*%) ; E(#*% for Z)",
}
LEAVES = {
    "#": ["0", "1", "2", "1/2", "t", "n", "X", "Y", "Z[1]", "Z[2]", "sigma[1]", "a[$]", "m[$]", "M"],
    "?": ["A", "True", "X <= Y", "t > 0"],
    "@": ["S", "1..n", "{}"],
    "$": ["0", "1", "2", "n"],
    "%": ["u", "v"],
}


def formula(rng, kind, depth, bound=()):
    if depth <= 0 or rng.random() < (0.7 if kind == "$" else 0.15):
        shape = rng.choice(LEAVES[kind] + list(bound) * 3 * (kind in "#$"))
    else:
        shape = rng.choice(GRAMMAR[kind].split(";")).strip()
    name = f"k{len(bound)}"
    inner = (*bound, name) if "~" in shape and "\\" not in shape else bound

    def part(sign):
        if sign not in GRAMMAR:
            return {"~": name, "\\": "~"}.get(sign, sign)
        text = formula(rng, sign, depth - 1, bound if sign == "@" else inner)
        return text if text.isalnum() else f"({text})"

    return "".join(map(part, shape))


def witness(rng):
    def small():
        return rng.choice([-1, 0, 1, 2])

    return {
        "t": rng.choice(["0", "1/2", "-1", "2"]),
        "n": rng.choice([0, 1, 2]),
        "S": rng.sample([0, 1, 2], rng.choice([0, 1, 2])),
        "f": {x: small() for x in (0, 1, 2)},
        "h": {"True": small(), "False": small()},
        **{f"a[{i}]": small() for i in (0, 1, 2)},
        "u": [small(), small()],
        "v": [small(), small()],
        "D": dict(zip(rng.sample([-1, 0, 1, 2], 2), ["1/3", "2/3"], strict=True)),
        "outcomes": [{"p": p, "X": small(), "Y": small(), "A": str(rng.random() < 0.5)} for p in ("1/4", "3/4")],
    }


def number(text):
    fraction = Fraction(text)
    return mp.mpf(fraction.numerator) / fraction.denominator


def whole(x):
    return int(mp.floor(x + TINY))


def is_integer(x):
    return abs(x - whole(x)) < TINY


def power(x, y):
    if abs(x) < TINY:
        return mp.mpf(abs(y) < TINY)
    return x ** whole(y) if is_integer(y) else abs(x) ** y


def steps(entries):
    return lambda x: mp.mpf(entries[min(max(whole(x), 0), 2)])


OPERATIONS = {
    "true": lambda: True,
    "false": lambda: False,
    "not": lambda p: not p,
    "le": lambda a, b: a <= b + TINY,
    "lt": lambda a, b: a < b - TINY,
    "integer": is_integer,
    "add": lambda a, b: a + b,
    "mul": lambda a, b: a * b,
    "inv": lambda a: 1 / a if abs(a) > TINY else a,
    "pow": power,
    "abs": abs,
    "min": min,
    "max": max,
    "floor": lambda a: mp.mpf(whole(a)),
    "exp": mp.exp,
    "log": lambda a: mp.log(a) if a > TINY else a,
    "factorial": lambda n: mp.mpf(math.factorial(max(whole(n), 0))),
    "binomial": lambda n, k: mp.mpf(math.comb(whole(n), whole(k)) if min(n, k) > -TINY else 0),
    "app": lambda f, x: f(x),
    "at": lambda terms, i: terms(i),
    "tabulate": lambda f: f,
    "vector_add": lambda u, v: u + v,
    "vector_mul": lambda c, u: c * u,
    "inner": lambda u, v: (mp.conj(u) * v).real,  # the plane, as the complex numbers
    "norm": abs,
    "coin": lambda: [(True, number("1/2")), (False, number("1/2"))],
    "seq": lambda law: [(sequence(x for x, _ in xs), mp.fprod(p for _, p in xs)) for xs in product(law, repeat=2)],
    **dict.fromkeys(["E", "vector_mean"], lambda law, f: mp.fsum(p * f(x) for x, p in law)),
    **dict.fromkeys(["integrable", "finite", "bounded_above"], lambda *_: True),
}


def sequence(points):
    entries = dict(zip(POINTS, points, strict=True))
    return lambda i: entries[whole(i)]


class Model:
    """The values of the kernel's variables under a witness."""

    def __init__(self, witness):
        rows, support = witness["outcomes"], [mp.mpf(x) for x in witness["D"]]
        self.support = support
        self.values = {
            "t": number(witness["t"]),
            "n": mp.mpf(witness["n"]),
            "S": lambda x: is_integer(x) and whole(x) in witness["S"],
            "f": steps(witness["f"]),
            "h": lambda b: mp.mpf(witness["h"][str(b)]),
            "a": steps({i: witness[f"a[{i}]"] for i in (0, 1, 2)}),
            **{name: mp.mpc(*witness[name]) for name in "uv"},
            "D": list(zip(support, map(number, witness["D"].values()), strict=True)),
            "onto 1": lambda z: z if z in support else support[0],
            "ℙ": [(k, number(row["p"])) for k, row in enumerate(rows)],
            **{name: partial(lambda name, k: mp.mpf(rows[k][name]), name) for name in "XY"},
            "A": lambda k: rows[k]["A"] == "True",
        }

    def everything(self, sort):
        if sort.kind == "Seq":
            points = self.support if sort.args[0].kind == "Real" else self.everything(sort.args[0])
            return [sequence(xs) for xs in product(points, repeat=2)]
        return {"Bool": [True, False], "Point": [0, 1]}.get(sort.kind, NUMBERS)

    def same(self, a, b, sort):
        if sort.kind == "Fun":
            return all(self.same(a(x), b(x), sort.args[1]) for x in self.everything(sort.args[0]))
        return abs(a - b) < TINY

    def value(self, term, bound=()):
        def arg(k):
            return self.value(term.args[k], bound)

        match term.op:
            case "var":
                return self.values[term.data]
            case "bound":
                return bound[term.data]
            case "num":
                return number(term.data)
            case "default":
                return mp.zero
            case "lam":
                return lambda x: self.value(term.args[0], (x, *bound))
            case "and":
                return arg(0) and arg(1)
            case "or":
                return arg(0) or arg(1)
            case "implies":
                return not arg(0) or arg(1)
            case "if":
                return arg(1) if arg(0) else arg(2)
            case "eq":
                return self.same(arg(0), arg(1), term.args[0].sort)
            case "all":
                return all(map(arg(0), self.everything(term.args[0].sort.args[0])))
            case "sum" | "vector_sum" | "prod" | "sup":
                terms = list(map(arg(1), filter(arg(0), self.everything(term.args[0].sort.args[0]))))
                return {"prod": mp.fprod, "sup": partial(max, default=mp.zero)}.get(term.op, mp.fsum)(terms)
        return OPERATIONS[term.op](*map(arg, range(len(term.args))))

    def status(self, statement):
        (claim,) = statement.claims
        if not all(map(self.value, statement.hypotheses)):
            return Status.EXCLUDED
        if not all(map(self.value, claim.conditions)):
            return Status.UNDEFINED
        return Status.HOLDS if self.value(claim.term) else Status.FALSE


def disagreements(seeds, agreed):
    definitions = tuple(Abbreviation.of(read(text)) for text in DEFINED)
    for seed in seeds:
        rng = random.Random(seed)
        claim, given = formula(rng, "?", 3), [formula(rng, "?", 2)] if seed % 3 == 0 else []
        try:
            problem = Problem(read(claim), tuple(map(read, DECLARED + SORTED + given)), (), definitions)
            statement = state_problem(problem)
        except FormulaError:
            continue
        conjecture = Conjecture(evidence.explicit(statement.problem(problem)))
        for values in (witness(rng) for _ in range(3)):
            theirs = judge_witness(conjecture, values, Budget(10_000)).status
            if theirs is Status.NO_ANSWER:
                continue
            if theirs is (ours := Model(values).status(statement)):
                agreed[ours] += 1
            else:
                yield seed, claim, given, values, theirs, ours


def test_the_refuter_and_the_kernel_give_a_formula_one_meaning():
    agreed = Counter()
    assert list(disagreements(range(150), agreed)) == []
    assert min(agreed[status] for status in Status if status is not Status.NO_ANSWER) >= 10
