"""The axioms and definitions of the elementary functions; `axioms` lists them with the rest."""

LAWS = {
    "floor": "floor(x) in Ints and floor(x) <= x < floor(x) + 1",
    "exp_add": "exp(x + y) == exp(x)*exp(y)",
    "exp_tangent": "exp(x) >= 1 + x",
    "log": "x > 0 => exp(log(x)) == x",
    "sin_add": "sin(x + y) == sin(x)*cos(y) + cos(x)*sin(y)",
    "cos_add": "cos(x + y) == cos(x)*cos(y) - sin(x)*sin(y)",
    "sin_odd": "sin(-x) == -sin(x)",
    "cos_even": "cos(-x) == cos(x)",
    "unit_circle": "sin(x)^2 + cos(x)^2 == 1",
    "right_angle": "sin(pi/2) == 1",
    "atan_range": "-pi/2 < atan(x) < pi/2",
    "atan_inverse": "-pi/2 < y < pi/2 and sin(y) == x*cos(y) => atan(x) == y",
}

DEFINITIONS = {
    "power": "x^y == (exp(y*log(x)) if x > 0 else indicator(y == 0) if x == 0"
    " else (1 if y/2 in Ints else -1)*exp(y*log(-x)))",
    "factorial": "factorial(n) == prod(k for k in 1..n)",
    "binomial": "binomial(n, k) == (factorial(n)/(factorial(k)*factorial(n - k)) if 0 <= k <= n else 0)",
}
