import pytest

from symslt.formula import Abbreviation, Problem, read


@pytest.fixture(scope="session")
def statement():
    """A derivation's claims, each under its hypotheses and definitions."""

    def problems(script):
        given = tuple(formula.tree for formula in script.given)
        definitions = tuple(Abbreviation.of(equation.tree) for equation in script.definitions)
        return [Problem(claim.tree, given, (), definitions) for claim in script.claims]

    return problems


@pytest.fixture(scope="session")
def problem():
    """Reads `claim | hypothesis; hypothesis; let definition`."""

    def build(text):
        claim, _, context = text.partition(" | ")
        parts = [part.strip() for part in context.split(";") if part]
        given = tuple(read(part) for part in parts if not part.startswith("let "))
        definitions = tuple(Abbreviation.of(read(part[4:])) for part in parts if part.startswith("let "))
        return Problem(read(claim), given, (), definitions)

    return build
