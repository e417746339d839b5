"""The spellings that let one proof serve both for functions of a number and for functions of a vector."""

from collections.abc import Sequence
from typing import NamedTuple


class Space(NamedTuple):
    slope: str
    size: str
    product: str
    cauchy_schwarz: Sequence[str]  # what to cite for the size of a product

    @property
    def has(self) -> str:
        return f"has_{self.slope}"

    def times(self, u: str, v: str) -> str:
        return self.product.format(u, v)

    def has_slope(self, f: str, x: str) -> str:
        """That there is one."""
        return f"{self.has}({f}, {x}, {self.slope}({f}, {x}))"

    def within(self, f: str, x: str, d: str, eps: str, r: str) -> str:
        """That the tangent at `x` with the slope `d` errs by at most `eps` a unit, for steps up to `r`."""
        error = f"{f}({x} + h) - {f}({x}) - {self.times(d, 'h')}"
        return f"all(abs({error}) <= ({eps})*{self.size}(h) for h if {self.size}(h) <= {r})"

    def near(self, f: str, x: str, d: str, eps: str) -> str:
        """That this is so for some `r`."""
        return f"any({self.within(f, x, d, eps, 'r')} for r if r > 0)"


LINE = Space("derivative", "abs", "({})*({})", ())
VECTORS = Space("gradient", "norm", "inner({}, {})", ["cauchy_schwarz"])
