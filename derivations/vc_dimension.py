"""The VC dimension

The pattern of a function on $n$ points is the set of places where it takes the value $1$. The growth function $S(n)$
of a class is the largest number of patterns that it shows on any $n$ points. A class shatters a set if it shows every
possible pattern there, and its VC dimension is the size of the largest set that it shatters. Past that size, the growth
function is no longer $2^n$ but at most a polynomial.
"""

from symslt.derivations.base.binomial_sums import binomial_sum_below_power, binomial_sum_positive, pascal_for_sums
from symslt.derivations.base.binomials import binomial_chernoff
from symslt.derivations.base.bounds import below_sup, upper_bound_has_sup
from symslt.derivations.base.cardinality import (
    distinct_members,
    image_size,
    largest_set,
    no_members,
    subsets_size,
    sum_is_integer,
)
from symslt.derivations.base.linear_equations import define_span, interpolation
from symslt.derivations.base.logic import equal_arguments, instance
from symslt.derivations.base.patterns import flipped_patterns, patterns_of_image, patterns_positive
from symslt.derivations.base.sets import in_image, throughout_image
from symslt.derivations.base.sums import sum_over_subset
from symslt.derivations.definitions import finite_vc_dimension, growth_function, shattering, vc_dimension_value
from symslt.derivations.vc_dimension_lemmas import (
    binary_logarithm,
    define_families,
    edge_cases,
    last_place,
    missing_signs,
    one_index_more,
    shattered_by_count,
    shattered_points,
    shattered_sequence,
    sine_flip,
    splitting_induction,
)

from symslt.proof.derivation import imported, theorem
from symslt.proof.theorem import Theorem

GROWTH = 'Rossi 2008, "Behavior of S_F(n)"'
PARAMETERS = 'Rossi 2008, "VC dimension != parameter number"'
PASCAL = "all(B(n + 1, d) = B(n, d) + B(n, d - 1) for n in 0..oo for d in 0..oo)"


@theorem("Finite classes", source='Rossi 2008, "Vapnik-Chervonenkis dimension" and "Back to risk bounds"')
def finite_class_vc(t: Theorem) -> None:
    """There are only $2^n$ patterns to show, and a function shows only one. So the VC dimension of a finite class is at
    most the binary logarithm of its size."""
    t.use(growth_function, shattering)
    t.given("integer(n)", "n >= 0")
    t.claim("S(n) <= 2^n", "finite(F) => S(n) <= card(F) and all(card(T) <= log2(card(F)) for T if shattered(T))")

    t.define("possible = {U for U if all(i in 1..n for i in U)}")
    t.have("card(possible) = 2^card(1..n)", by=subsets_size(S="1..n"))
    with t.fix("z"):
        t.have("all(U in possible for U in patterns(z, n))", by=throughout_image(Q="possible"))
        t.have("card(patterns(z, n)) <= card(possible)", by=sum_over_subset)
    t.have("S(n) <= card(possible)", "S(n) <= 2^n")
    with t.suppose("finite(F)"):
        with t.fix("z"):
            t.have("card(patterns(z, n)) <= card(F)", by=image_size(S="F"))
        t.have("S(n) <= card(F)", "card(F) >= 1")
        with t.fix("shattered(T)"):
            t.define(
                "subsets = {U for U if all(x in T for x in U)}", "picked = {{x for x in T if f(x) = 1} for f in F}"
            )
            with t.fix("U in subsets"):
                t.choose("g in F", "all(g(x) = 1 <=> x in U for x in T)")
                t.have("U = {x for x in T if g(x) = 1}")
                t.have("U in picked", by=in_image(S="F", a="g", y="U"))
            t.chain("2^card(T)")
            t.step("= card(subsets)", by=subsets_size(S="T"))
            t.step("<= card(picked)", by=sum_over_subset)
            t.step("<= card(F)", by=image_size(S="F"))
            t.have("card(T) <= log2(card(F))", by=binary_logarithm(x="card(T)", y="card(F)"))
        t.have("S(n) <= card(F) and all(card(T) <= log2(card(F)) for T if shattered(T))")


@theorem("The dimension from the growth function", source='Rossi 2008, "Vapnik-Chervonenkis dimension"')
def vc_dimension_by_growth(t: Theorem) -> None:
    """The growth function is $2^n$ up to the VC dimension, and smaller after it. So either of them can be used to
    define the dimension."""
    t.use(growth_function, shattering)
    t.given("integer(n)", "n >= 0")
    t.claim("all(S(n) = 2^n for T if shattered(T) and card(T) >= n)")
    t.claim("S(n) = 2^n <=> any(shattered(T) and card(T) = n for T)")

    t.have("S(n) <= 2^n", by=finite_class_vc)
    with t.fix("shattered(T)", "card(T) >= n"):
        distinct = "all(y[i] in T and all(y[i] = y[j] => i = j for j in 1..n) for i in 1..n)"
        t.choose(distinct, by=distinct_members(T="T", n="n"))
        t.have("card(patterns(y, n)) = 2^card(1..n)", by=shattered_sequence(T="T", I="1..n", z="y", F="F"))
        t.have("card(patterns(y, n)) <= S(n)", "S(n) = 2^n")
    with t.suppose("S(n) = 2^n"):
        t.choose("card(patterns(y, n)) > 2^n - 1")
        t.have("any(shattered(T) and card(T) = card(1..n) for T)", by=shattered_by_count(I="1..n", z="y", F="F"))
        t.have("any(shattered(T) and card(T) = n for T)")


@theorem("Linear classifiers", source='Rossi 2008, "Linear models"')
def linear_class_vc(t: Theorem) -> None:
    """Let each member of the class take the value $1$ where some combination of $p$ given functions is non-negative.
    On more than $p$ points the functions obey a linear relation, which rules out one pattern. If the functions are
    independent, and every combination is used, then they take any values at all on some $p$ points."""
    define_span(t)
    t.use(shattering)
    t.define("follows(f, w) = all(f(x) = 1 <=> g(w, x) >= 0 for x)")
    t.given("integer(p)", "p >= 0", "all(any(follows(f, w) for w) for f in F)")
    basis = "all(any(g(w, x) != 0 for x) for w if any(w[k] != 0 for k in 1..p))"
    every = "all(any(follows(f, w) for f in F) for w)"
    t.claim(
        "all(card(T) <= p for T if shattered(T))", f"{basis} and {every} => any(shattered(T) and card(T) = p for T)"
    )

    with t.fix("shattered(T)"):
        with t.suppose("card(T) > p"):
            missing = missing_signs(T="T", p="p", phi="phi", s="lambda x: 0")
            t.choose("all(not all(g(w, x) >= 0 <=> x in U for x in T) for w)", by=missing)
            t.choose("h in F", "all(h(x) = 1 <=> x in U for x in T)")
            t.choose("follows(h, v)")
            t.have("all(g(v, x) >= 0 <=> x in U for x in T)")
            t.have("not all(g(v, x) >= 0 <=> x in U for x in T)", "False")
        t.have("card(T) <= p")
    with t.suppose(basis, every):
        t.choose(
            "finite(R)",
            "card(R) = p",
            "all(any(all(g(w, x) = y(x) for x in R) for w) for y)",
            by=interpolation(p="p", phi="phi"),
        )
        with t.fix("U"):
            t.define("target(x) = 1 if x in U else -1")
            t.choose(
                "all(g(v, x) = target(x) for x in R)",
                by=instance(Q="lambda y: any(all(g(w, x) = y(x) for x in R) for w)", a="target"),
            )
            t.choose("h in F", "follows(h, v)")
            with t.fix("x in R"):
                t.have("g(v, x) = target(x)", "h(x) = 1 <=> x in U")
            t.have("all(h(x) = 1 <=> x in U for x in R)")
            t.have("any(all(f(x) = 1 <=> x in U for x in R) for f in F)")
        t.exhibit("any(shattered(T) and card(T) = p for T)", "T = R")


@theorem("Sauer's lemma for a family of sets", source=GROWTH)
def sauer_for_sets(t: Theorem) -> None:
    """A family of subsets of $\\{1, \\dots, n\\}$ that shatters only small sets has few members: at most $B$, for any
    $B$ that obeys Pascal's recursion. The induction drops the last place. Some sets then coincide in pairs, and the
    family of those shatters sets that are smaller still."""
    define_families(t)
    t.given(PASCAL, "all(B(n, d) >= indicator(d >= 0) for n in 0..oo for d in Ints)", "integer(m, V)", "m >= 0")
    t.claim("small(A, m, V) => card(A) <= B(m, V)")

    t.define("C_0(C, n) = {U for U if n + 1 not in U and (U in C or U + {n + 1} in C)}")
    t.define("C_1(C, n) = {U for U if n + 1 not in U and U in C and U + {n + 1} in C}")
    t.say("With no places there is one set at most, and a family that does not shatter the empty set is empty.")
    t.have(
        "all(small(C, n, d) => card(C) <= indicator(d >= 0) for n in 0..oo for d in Ints if n = 0 or d < 0 for C)",
        by=edge_cases,
    )
    t.say("If $C_1$ shatters a set, then $C$ shatters that set with $n + 1$ added. So the sizes recur as $B$ does.")
    parts = "small(C_0(C, n), n, d) and small(C_1(C, n), n, d - 1) and card(C) <= card(C_0(C, n)) + card(C_1(C, n))"
    t.have(f"all(small(C, n + 1, d) => {parts} for n in 0..oo for d in 0..oo for C)", by=last_place)
    t.have(
        "small(A, m, V) => card(A) <= B(m, V)",
        by=splitting_induction(H="small", B="B", p="C_0", q="C_1", A="A", m="m", V="V"),
    )


@theorem("Sauer's lemma", source=GROWTH)
def sauer(t: Theorem) -> None:
    """A class of VC dimension at most $V$ shows no more patterns on $n$ points than there are subsets of at most $V$
    of them."""
    t.use(finite_vc_dimension, growth_function)
    t.given("integer(n)", "n >= 0")
    t.claim("S(n) <= sum(binomial(n, i) for i in 0..V)")

    t.define("B(n, d) = sum(binomial(n, i) for i in 0..d)")
    t.have("B(n, V) >= 1", by=pascal_for_sums(n="n", d="V"))
    with t.fix("z"):
        t.define("C = patterns(z, n)", "inside(T) = all(i in 1..n for i in T)")
        t.define("shatters(T) = all(any(all(i in U <=> i in W for i in T) for U in C) for W)")
        t.define("limited = all(card(T) <= V for T if finite(T) and inside(T) and shatters(T))")
        t.have("any(U in C for U)", by=patterns_positive)
        with t.suppose("finite(C)"):
            t.have(PASCAL, by=pascal_for_sums)
            t.have("all(B(n, d) >= indicator(d >= 0) for n in 0..oo for d in Ints)", by=binomial_sum_positive)
            t.have(
                "all(inside(U) for U in C) and limited => card(C) <= B(n, V)",
                by=sauer_for_sets(A="C", m="n", V="V", B="B"),
            )
        t.have(
            "all(all(i in 1..n for i in U) for U in C)", by=throughout_image(Q="lambda U: all(i in 1..n for i in U)")
        )
        with t.fix("finite(T)", "all(i in 1..n for i in T)", "shatters(T)"):
            t.define("points = {z[i] for i in T}")
            distinct = shattered_points(T="T", I="1..n", z="z", F="F")
            t.have("card(points) = card(T)", "shattered(points)", by=distinct)
            t.have("card(points) <= V", "card(T) <= V")
        t.have("limited", "card(C) <= B(n, V)")


@theorem("Polynomial growth", source=GROWTH)
def sauer_bounds(t: Theorem) -> None:
    """Three handier forms of Sauer's lemma. The last needs $V \\ge 2$: half-lines have $V = 1$ and $S(n) = n + 1$."""
    t.use(finite_vc_dimension, growth_function)
    t.given("integer(n)", "n >= 1")
    t.claim("S(n) <= n^V + 1", "1 <= V <= n => S(n) <= (e*n/V)^V", "V >= 2 and n >= 2 => S(n) <= n^V")

    t.define("B = sum(binomial(n, i) for i in 0..V)")
    t.have("S(n) <= B", by=sauer)
    t.have("B <= n^V + 1", "n >= 2 and V >= 2 => B <= n^V", by=binomial_sum_below_power(n="n", d="V"))
    with t.suppose("1 <= V <= n"):
        t.chain("B")
        t.step("= sum(binomial(n, i)*1^i*1^(n - i) for i in 0..V)")
        t.step("<= (V/n + 1)^n/(V/n)^V", by=binomial_chernoff(n="n", d="V", x="1", y="1", u="V/n"))
        t.step("<= exp(V)/(V/n)^V", why="as $1 + x \\le e^x$")
        t.step("= (e*n/V)^V")


@theorem("A class and its loss class grow alike", source='Rossi 2008, "VC-dimension"')
def loss_class_growth(t: Theorem) -> None:
    """Given the labels, the errors of a classifier determine its predictions, and the other way round. So the $0/1$
    losses of a class show as many patterns as the class itself. If every input $x$ occurs in some observation $p(x)$,
    the two have the same growth function."""
    t.given("integer(n)", "all(g(x) in {-1, 1} for g in G for x)", "all(Y(z) in {-1, 1} for z)")
    t.use(growth_function.at(F="G"))
    t.define("errors(z, n) = {{i for i in 1..n if g(X(z[i])) != Y(z[i])} for g in G}")
    t.define("S_loss(n) = sup(card(errors(z, n)) for z)")
    t.claim("all(card(errors(z, n)) = card(patterns(lambda i: X(z[i]), n)) for z)", "S_loss(n) <= S(n)")
    t.claim("all(X(p(x)) = x for x) => S_loss(n) = S(n)")

    with t.fix("z") as same_count:
        t.define("inputs(i) = X(z[i])")
        errs, says_one = "lambda g, i: g(X(z[i])) != Y(z[i])", "lambda g, i: g(X(z[i])) = 1"
        flipped = flipped_patterns(I="1..n", F="G", y="lambda i: Y(z[i]) = -1")
        t.have("card(errors(z, n)) <= card(patterns(inputs, n))", by=flipped(d=errs, c=says_one))
        t.have("card(patterns(inputs, n)) <= card(errors(z, n))", by=flipped(d=says_one, c=errs))
        t.have("card(errors(z, n)) = card(patterns(inputs, n))")
    t.have("all(card(patterns(lambda i: X(z[i]), n)) <= S(n) for z)", "all(card(errors(z, n)) <= S(n) for z)")
    t.have("S_loss(n) <= S(n)")
    with t.suppose("all(X(p(x)) = x for x)"):
        with t.fix("u"):
            t.define("lifted(i) = p(u[i])")
            t.have("(lambda i: X(lifted(i))) = u")
            t.chain("card(patterns(u, n))")
            t.step(
                "= card(patterns(lambda i: X(lifted(i)), n))",
                by=equal_arguments(Q="lambda v: card(patterns(v, n))", u="u", v="lambda i: X(lifted(i))"),
            )
            t.step("= card(errors(lifted, n))", by=same_count(z="lifted"))
            t.step("<= S_loss(n)", by=below_sup(a="lifted", f="lambda z: card(errors(z, n))"))
        t.have("S(n) <= S_loss(n)", "S_loss(n) = S(n)")


@theorem("A class and its loss class have one dimension", source='Rossi 2008, "VC-dimension"')
def loss_class_dimension(t: Theorem) -> None:
    """With the same growth function, a class and its $0/1$ losses shatter sets of the same sizes."""
    t.given("integer(n)", "n >= 0", "all(g(x) in {-1, 1} for g in G for x)", "all(Y(z) in {-1, 1} for z)")
    t.define("loss(g, z) = indicator(g(X(z)) != Y(z))", "F = {loss(g) for g in G}")
    t.use(shattering.at(F="G"), shattering.at(shattered="shattered_loss"))
    t.given("all(X(p(x)) = x for x)", "G != {}")
    t.use(growth_function.at(F="G"))
    t.claim("any(shattered(T) and card(T) = n for T) <=> any(shattered_loss(T) and card(T) = n for T)")

    t.define("losses(z) = {{i for i in 1..n if f(z[i]) = 1} for f in F}", "S_loss = sup(card(losses(z)) for z)")
    t.define("errors(z) = {{i for i in 1..n if g(X(z[i])) != Y(z[i])} for g in G}")
    t.choose("h in G")
    t.have("loss(h) in F", "any(f in F for f)")
    with t.fix("z"):
        t.have("losses(z) = errors(z)", by=patterns_of_image(I="1..n", F="G", h="loss"))
    t.have("sup(card(errors(z)) for z) = S(n)", by=loss_class_growth)
    t.have("S_loss = S(n)")
    t.have("S(n) = 2^n <=> any(shattered(T) and card(T) = n for T)", by=vc_dimension_by_growth(F="G", n="n"))
    t.have("S_loss = 2^n <=> any(shattered_loss(T) and card(T) = n for T)", by=vc_dimension_by_growth(F="F", n="n"))


@theorem("One parameter, infinite dimension", source=PARAMETERS)
def sine_class_vc(t: Theorem) -> None:
    """The VC dimension is not the number of parameters. The signs of $\\sin(tx)$ shatter the points
    $1/2, \\dots, 1/2^n$, since adding $2^k \\pi$ to $t$ changes the sign at the $k$th of them and at no earlier one."""
    t.define("wave(t) = (lambda x: indicator(sin(t*x) >= 0))", "F = {wave(t) for t in Reals}")
    t.use(shattering)
    t.given("n in 0..oo")
    t.claim("any(shattered(T) and card(T) = n for T)")

    t.define("points = {1/2^j for j in 1..n}")
    with t.fix("i in 1..n", "j in 1..n", "1/2^i = 1/2^j"):
        t.have("log(2^i) = log(2^j)", "i = j")
    t.have("card(points) = card(1..n)", by=image_size(S="1..n", h="lambda j: 1/2^j"))
    with t.fix("U"):
        t.define("fits(t, k) = (sin(t/2^k) != 0 and all(sin(t/2^j) >= 0 <=> 1/2^j in U for j in 1..k))")
        t.exhibit("any(fits(t, 0) for t)", "t = pi/2")
        with t.induct("k in 0..oo", "any(fits(t, k) for t)"):
            t.choose("fits(r, k)")
            t.define("s = r + pi*2^(k + 1)")
            t.have(
                "all(sin(s/2^j) = sin(r/2^j) for j in 0..k)",
                "sin(s/2^(k + 1)) = -sin(r/2^(k + 1))",
                "sin(r/2^(k + 1)) != 0",
                by=sine_flip(t="r"),
            )
            with t.case("sin(r/2^(k + 1)) >= 0 <=> 1/2^(k + 1) in U"):
                t.have("all(sin(r/2^j) >= 0 <=> 1/2^j in U for j in 1..k + 1)", by=one_index_more)
                t.exhibit("any(fits(t, k + 1) for t)", "t = r")
            with t.case("not (sin(r/2^(k + 1)) >= 0 <=> 1/2^(k + 1) in U)"):
                t.have(
                    "sin(s/2^(k + 1)) >= 0 <=> 1/2^(k + 1) in U", "all(sin(s/2^j) >= 0 <=> 1/2^j in U for j in 1..k)"
                )
                t.have("all(sin(s/2^j) >= 0 <=> 1/2^j in U for j in 1..k + 1)", by=one_index_more)
                t.exhibit("any(fits(t, k + 1) for t)", "t = s")
        t.choose("fits(r, n)")
        t.have(
            "all(wave(r)(x) = 1 <=> x in U for x in points)",
            by=throughout_image(Q="lambda x: wave(r)(x) = 1 <=> x in U"),
        )
        t.have("wave(r) in F", by=in_image(a="r"))
        t.have("any(all(f(x) = 1 <=> x in U for x in points) for f in F)")
    t.exhibit("any(shattered(T) and card(T) = n for T)", "T = points")


@theorem("The VC dimension is a number", source='Rossi 2008, "Vapnik-Chervonenkis dimension"')
def vc_dimension_attained(t: Theorem) -> None:
    """The results that follow ask only for an integer $V$ that bounds the sizes of the shattered sets. If there is one,
    then the VC dimension is the least, and some shattered set has that size."""
    t.use(finite_vc_dimension, vc_dimension_value)
    t.given("F != {}")
    t.claim("VC in 0..V", "any(shattered(T) and card(T) = VC for T)", "all(card(T) <= VC for T if shattered(T))")

    t.choose("f in F")
    t.define("none = {x for x if f(x) = 1 and False}")
    t.have("finite(none)", "card(none) = 0", by=no_members(S="none"))
    t.exhibit("any(shattered(T) for T)", "T = none")
    t.have("bounded_above(card(T) for T if shattered(T))", by=upper_bound_has_sup(c="V"))
    t.choose("shattered(R) and card(R) = VC", by=largest_set(Q="shattered"))
    t.have("card(R) in Ints", by=sum_is_integer(S="R", f="lambda x: 1"))
    t.have("0 <= card(R) <= V")


@theorem("Sauer's lemma at the VC dimension", source=GROWTH)
def sauer_at_dimension(t: Theorem) -> None:
    """The growth function is $2^n$ up to the VC dimension, and at most a polynomial of that degree."""
    t.use(finite_vc_dimension, vc_dimension_value, growth_function)
    t.given("F != {}", "n in 1..oo")
    t.claim("n <= VC => S(n) = 2^n", "S(n) <= n^VC + 1")

    t.have("VC in 0..V", "all(card(T) <= VC for T if shattered(T))", by=vc_dimension_attained)
    t.choose("shattered(R)", "card(R) = VC", by=vc_dimension_attained)
    t.have("all(S(n) = 2^n for T if shattered(T) and card(T) >= n)", by=vc_dimension_by_growth)
    t.have("S(n) <= n^VC + 1", by=sauer_bounds(V="VC"))


@theorem("The VC dimension of a linear space", source='Rossi 2008, "Linear models"')
def linear_class_dimension(t: Theorem) -> None:
    """The signs of the combinations of $p$ independent functions have VC dimension exactly $p$."""
    t.use(vc_dimension_value)
    t.define("g(w, x) = sum(w[k]*phi(k, x) for k in 1..p)", "follows(f, w) = all(f(x) = 1 <=> g(w, x) >= 0 for x)")
    t.given("p in 0..oo", "all(any(g(w, x) != 0 for x) for w if any(w[k] != 0 for k in 1..p))")
    t.given("all(any(follows(f, w) for w) for f in F)", "all(any(follows(f, w) for f in F) for w)")
    t.claim("VC = p")

    t.have("all(card(T) <= p for T if shattered(T))", by=linear_class_vc)
    t.choose("shattered(R)", "card(R) = p", by=linear_class_vc)
    t.have("bounded_above(card(T) for T if shattered(T))", by=upper_bound_has_sup(c="p"))
    t.have("card(R) <= VC", by=below_sup(a="R"))


@imported("Threshold networks", source=f"{PARAMETERS}, with the conditions on $d$ and $h$ added")
def perceptron_vc_lower(t: Theorem) -> None:
    """The dimension can also exceed the number of parameters by a logarithm. Here a network of threshold units has $d$
    inputs, $h$ hidden units and $W$ weights."""
    t.define("unit(w, j, x) = indicator(w[j, 0] + sum(w[j, i]*x[i] for i in 1..d) >= 0)")
    t.define("network(w, c) = (lambda x: indicator(c[0] + sum(c[j]*unit(w, j, x) for j in 1..h) >= 0))")
    t.define("F = {network(w, c) for w for c}", "W = d*h + 2*h + 1")
    t.use(shattering)
    t.given("integer(d, h)", "d >= 3", "1 <= h <= 2^(d/2 - 2)")
    t.claim("any(card(T) >= W*log2(h/4)/32 for T if shattered(T))")
