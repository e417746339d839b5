"""The axioms and definitions of the elementary functions; `axioms` lists them with the rest."""

LAWS = {
    "floor": "floor(x) in Ints and floor(x) <= x < floor(x) + 1",
    "exp_add": "exp(x + y) == exp(x)*exp(y)",
    "exp_tangent": "exp(x) >= 1 + x",
    "log": "x > 0 => exp(log(x)) == x",
}

DEFINITIONS = {
    "power": "x^y == (exp(y*log(x)) if x > 0 else indicator(y == 0) if x == 0"
    " else (1 if y/2 in Ints else -1)*exp(y*log(-x)))",
    "factorial": "factorial(n) == prod(k for k in 1..n)",
    "binomial": "binomial(n, k) == (factorial(n)/(factorial(k)*factorial(n - k)) if 0 <= k <= n else 0)",
}
