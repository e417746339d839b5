"""Lemmas for `chaining`: nets, their least size, and the integral of the entropy."""

from symslt.derivations.base.cardinality import sum_is_integer
from symslt.derivations.base.extrema import integer_sup_attained
from symslt.derivations.base.moments import card_positive
from symslt.derivations.definitions import subgaussian

from symslt.proof.definitions import Definition, definition
from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@definition("Nets and metric entropy")
def metric_entropy(d: Definition) -> None:
    """A net of radius $r$ is a finite part of $T$ that comes within $r$ of every member, for a distance $\\rho$. The
    covering number $N(r)$ is the least size of such a net, and its logarithm is the metric entropy."""
    d.fix("T", "rho")
    d.means(
        "net(C, r)",
        "(finite(C) and C != {} and all(w in T for w in C) and all(any(rho(u, w) <= r for w in C) for u in T))",
        words="{C} is a net of radius ${r}$",
    )
    d.means("N(r)", "inf(card(C) for C if net(C, r))")


@lemma("There is a least net")
def least_net(t: Theorem) -> None:
    t.use(metric_entropy)
    t.given("any(net(C, r) for C)")
    t.claim("any(net(C, r) and card(C) <= N(r) for C)", "N(r) >= 1")
    with t.fix("net(C, r)"):
        t.have("card(C) in Ints", by=sum_is_integer(S="C"))
        t.have("-card(C) in Ints")
    least = integer_sup_attained(S="lambda C: net(C, r)")
    t.choose("net(K, r)", "-card(K) == sup(-card(C) for C if net(C, r))", by=least)
    t.have("card(K) >= 1", by=card_positive)
    t.have("net(K, r) and card(K) <= N(r)")


@lemma("Smaller balls must be more")
def entropy_falls(t: Theorem) -> None:
    t.use(metric_entropy)
    t.given("any(net(C, r) for C)", "r <= q")
    t.claim("any(net(C, q) for C)", "1 <= N(q) <= N(r)")
    t.choose("net(K, r)", "card(K) <= N(r)", by=least_net(T="T", rho="rho", r="r"))
    with t.fix("u in T"):
        t.choose("w in K", "rho(u, w) <= r")
        t.have("any(rho(u, v) <= q for v in K)")
    t.have("net(K, q)", "any(net(C, q) for C)", "N(q) <= card(K)")
    t.have("N(q) >= 1", by=least_net(T="T", rho="rho", r="q"))


@lemma("The covering number is the best bound on the sizes of nets")
def least_nets(t: Theorem) -> None:
    t.use(metric_entropy)
    t.given("all(any(net(C, r) for C) for r if r > 0)")
    t.claim("all(any(net(C, r) and card(C) <= N(r) for C) for r if r > 0)")
    t.claim("all(N(r) >= 1 for r if r > 0)", "all(N(y) <= N(x) for x for y if 0 < x <= y)")
    with t.fix("r > 0"):
        t.have("any(net(C, r) and card(C) <= N(r) for C)", by=least_net(T="T", rho="rho", r="r"))
    with t.fix("r > 0"):
        t.have("N(r) >= 1", by=least_net(T="T", rho="rho", r="r"))
    with t.fix("0 < x <= y"):
        t.have("1 <= N(y) <= N(x)", by=entropy_falls(T="T", rho="rho", r="x", q="y"))


@lemma("A bound that holds up to ever smaller halves holds")
def up_to_halves(t: Theorem) -> None:
    t.given("all(x <= y + c/2^k for k in 0..oo)")
    t.claim("x <= y")
    t.have("tends(lambda k: y + c/2^k, y)")
    t.have("x <= y", by="limit_monotone")


@lemma("The maximum over a net has a mean")
def net_maxima(t: Theorem) -> None:
    t.use(metric_entropy)
    t.given("random(X)", "all(integrable(X(u)) for u in T)", "net(C, r)")
    t.claim("integrable(max(X(u) for u in C))")
    t.have("all(integrable(X(u)) for u in C)")


@lemma("The cost of a link, by a bound on the size of a net")
def root_of_a_size(t: Theorem) -> None:
    t.given("finite(A)", "A != {}", "card(A) <= h")
    t.claim("sqrt(2*log(card(A))) <= 3/2*sqrt(log(h))")
    t.have("card(A) >= 1", "0 <= log(card(A)) <= log(h)")


@lemma("Halving reaches every scale")
def halves_reach(t: Theorem) -> None:
    t.given("0 < a <= b")
    t.claim("any(a <= b/2^k < 2*a for k in 0..oo)")
    t.choose("k == floor(log(b/a)/log(2))")
    t.have("k in Ints", "k <= log(b/a)/log(2) < k + 1", "log(b/a) >= 0", "k in 0..oo")
    t.have("k*log(2) <= log(b/a) < (k + 1)*log(2)", "2^k <= b/a", "b/a < 2*2^k", "a <= b/2^k < 2*a")


@lemma("Away from 0, the root of a falling entropy has an integral")
def entropy_integrable(t: Theorem) -> None:
    t.given("all(H(r) >= 1 for r if r > 0)", "all(H(y) <= H(x) for x for y if 0 < x <= y)", "0 < a <= b")
    t.claim("integrable(sqrt(log(H(x))) for x from a to b)")
    with t.fix("a <= x"):
        t.have("1 <= H(x) <= H(a)", "H(x) >= 1 and abs(sqrt(log(H(x)))) <= sqrt(log(H(a)))")


@lemma("What an integral gains as its lower end falls")
def lower_end_moved(t: Theorem) -> None:
    t.given("integrable(h(x) for x from a to b)", "a <= r <= b", "all(h(x) >= c for x if a < x <= r)")
    t.define("I(u) = integral(h(x) for x from u to b)")
    t.claim("I(r) + (r - a)*c <= I(a)")
    t.have("integral(h(x) for x from a to r) >= (r - a)*c", "I(a) == integral(h(x) for x from a to r) + I(r)")


@lemma("A sum over halving scales telescopes")
def halves_telescope(t: Theorem) -> None:
    t.given("all(J(r) + (r - u)*h(r) <= J(u) for r if 0 < r <= b for u if a <= u <= r)", "J(b) == 0")
    t.given("all(0 <= h(y) <= h(x) for x for y if 0 < x <= y)", "b > 0", "k in 0..oo", "0 <= a <= b/2^k")
    t.define("S(m) = sum(b/2^j*h(2*b/2^j) for j in 1..m)")
    t.claim("S(k) <= J(a)")
    t.have("b/2^0 == b", "S(0) <= J(b/2^0)")
    with t.induct("m in 0..k", "S(m) <= J(b/2^m)"):
        t.have("1 <= 2^m", "2^(m + 1) <= 2^k", "b/2^k <= b/2^(m + 1)", "2*b/2^(m + 1) == b/2^m")
        t.choose("r == b/2^m")
        t.have("0 < r <= b", "b/2^(m + 1) == r/2", "a <= r/2", "J(r) + (r - r/2)*h(r) <= J(r/2)")
        t.have("S(m + 1) == S(m) + b/2^(m + 1)*h(2*b/2^(m + 1))", "S(m + 1) == S(m) + r/2*h(r)", "S(m + 1) <= J(r/2)")
    t.choose("q == b/2^k")
    t.have("1 <= 2^k", "0 < q <= b", "S(k) <= J(q)", "h(q) >= 0", "J(q) + (q - a)*h(q) <= J(a)")


@lemma("A sum over halving scales is below the integral of a falling function")
def halves_below_integral(t: Theorem) -> None:
    t.given("all(0 <= h(y) <= h(x) for x for y if 0 < x <= y)", "b > 0", "k in 0..oo", "0 <= a <= b/2^k")
    t.given("integrable(h(x) for x from a to b)")
    t.define("S(m) = sum(b/2^j*h(2*b/2^j) for j in 1..m)", "I(u) = integral(h(x) for x from u to b)")
    t.claim("S(k) <= I(a)")
    with t.fix("0 < r <= b", "a <= u <= r"):
        t.have("integrable(h(x) for x from u to b)", "all(h(x) >= h(r) for x if u < x <= r)")
        t.have("I(r) + (r - u)*h(r) <= I(u)", by=lower_end_moved(h="h", a="u", r="r", b="b", c="h(r)"))
    t.have("I(b) == 0")
    t.have("S(k) <= I(a)", by=halves_telescope(h="h", J="I", a="a", b="b", k="k"))


@lemma("The sum over the scales is below the entropy integral")
def scales_below_integral(t: Theorem) -> None:
    t.given(
        "all(H(r) >= 1 for r if r > 0)",
        "all(H(y) <= H(x) for x for y if 0 < x <= y)",
        "b > 0",
        "k in 0..oo",
        "0 <= a <= b/2^k",
    )
    t.given("integrable(sqrt(log(H(x))) for x from a to b)")
    t.define("S = sum(2*b/2^j*sqrt(log(H(2*b/2^j))) for j in 1..k)")
    t.claim("S <= 2*integral(sqrt(log(H(x))) for x from a to b)")
    t.define("h(x) = sqrt(log(H(x)))")
    with t.fix("0 < x <= y"):
        t.have("1 <= H(y) <= H(x)", "0 <= h(y) <= h(x)")
    halves = halves_below_integral(h="h", a="a", b="b", k="k")
    t.have("sum(b/2^j*h(2*b/2^j) for j in 1..k) <= integral(h(x) for x from a to b)", by=halves)
    t.have("S == 2*sum(b/2^j*h(2*b/2^j) for j in 1..k)")


def _root_mean_square(t: Theorem) -> None:
    t.given("n in 1..oo")
    t.define("rho(f, g) = sqrt(1/n*sum((v(f, i) - v(g, i))^2 for i in 1..n))")


@lemma("Signed sums are a sub-Gaussian process")
def signed_increments(t: Theorem) -> None:
    t.use(subgaussian)
    t.given("signs(sigma)")
    _root_mean_square(t)
    t.define("X(h) = sum(sigma[i]*v(h, i) for i in 1..n)/sqrt(n)")
    t.claim("E(X(f)) == 0", "subgaussian(X(f) - X(g), rho(f, g))")
    t.have("E(X(f)) == 0", "E(X(f) - X(g)) == 0")
    with t.fix("s"):
        t.define("a(i) = s*(v(f, i) - v(g, i))/sqrt(n)")
        t.chain("E(exp(s*(X(f) - X(g) - E(X(f) - X(g)))))")
        t.step("= E(exp(sum(a(i)*sigma[i] for i in 1..n)))")
        t.step("= prod(E(exp(a(i)*sigma[i])) for i in 1..n)", by="independence")
        t.step("<= prod(exp(a(i)^2/2) for i in 1..n)", by="sign_moments")
        t.step("= exp(sum(a(i)^2/2 for i in 1..n))")
        t.step("= exp(s^2/2*(1/n*sum((v(f, i) - v(g, i))^2 for i in 1..n)))")
        t.step("= exp(s^2*rho(f, g)^2/2)")


@lemma("Two points of a ball are within twice its radius")
def within_twice(t: Theorem) -> None:
    _root_mean_square(t)
    t.given("B >= 0", "1/n*sum(v(f, i)^2 for i in 1..n) <= B^2", "1/n*sum(v(g, i)^2 for i in 1..n) <= B^2")
    t.claim("rho(f, g) <= 2*B")
    t.have("sum((v(f, i) - v(g, i))^2 for i in 1..n) <= sum(2*v(f, i)^2 + 2*v(g, i)^2 for i in 1..n)")
    t.have("1/n*sum((v(f, i) - v(g, i))^2 for i in 1..n) <= 4*B^2")


@lemma("A net has nearly the Rademacher average of the whole")
def signed_sums_on_a_net(t: Theorem) -> None:
    t.given("signs(sigma)")
    _root_mean_square(t)
    t.use(metric_entropy)
    t.given("net(C, r)", "any(g in T for g)", "all(1/n*sum(v(g, i)^2 for i in 1..n) <= B^2 for g in T)")
    t.define("S(g) = sum(sigma[i]*v(g, i) for i in 1..n)", "top = max(S(g)/sqrt(n) for g in C)")
    t.claim("E(sup(1/n*S(g) for g in T)) <= r + E(top)/sqrt(n)")
    with t.fix("g in T", "i in 1..n"):
        t.have("v(g, i)^2 <= sum(v(g, j)^2 for j in 1..n)", "v(g, i)^2 <= n*B^2", "abs(v(g, i)) <= 1 + n*B^2")
    with t.fix("sigma"):
        with t.fix("f in T"):
            t.choose("g in C", "rho(f, g) <= r")
            t.define("Q = sum((v(f, i) - v(g, i))^2 for i in 1..n)")
            t.chain("S(f) - S(g)")
            t.step("= sum(sigma[i]*(v(f, i) - v(g, i)) for i in 1..n)")
            t.step("<= sqrt(n*Q)", by="cauchy_schwarz")
            t.step("= n*rho(f, g)")
            t.step("<= n*r")
            t.have("S(g)/sqrt(n) <= top", "1/n*S(g) <= top/sqrt(n)", "1/n*S(f) <= r + top/sqrt(n)")
        t.have("sup(1/n*S(g) for g in T) <= r + top/sqrt(n)")
    t.have("E(sup(1/n*S(g) for g in T)) <= E(r + top/sqrt(n))")


@lemma("The Euclidean norm of a combination")
def euclidean_combination(t: Theorem) -> None:
    t.given("integer(d)")
    t.define("length(x) = sqrt(sum(x[i]^2 for i in 1..d))")
    t.claim("length(lambda i: a*u[i] + b*w[i]) <= abs(a)*length(u) + abs(b)*length(w)")
    t.have("length(lambda i: a*u[i]) == abs(a)*length(u)", "length(lambda i: b*w[i]) == abs(b)*length(w)")
    t.have("length(lambda i: a*u[i] + b*w[i]) <= length(lambda i: a*u[i]) + length(lambda i: b*w[i])", by="minkowski")


@lemma("A ball holds the origin")
def origin_in_the_ball(t: Theorem) -> None:
    t.given("integer(d)", "B >= 0")
    t.claim("any(sum(abs(w[j]) for j in 1..d) <= B for w)")
    t.define("zero(j) = 0*j")
    t.exhibit("any(sum(abs(w[j]) for j in 1..d) <= B for w)", "w = zero")
