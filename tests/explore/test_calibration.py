import pytest
import sympy

import symslt
from symslt import InputError, Verdict, to_sympy

KNOWN = {  # the minimiser, the psi-transform, and the bound on the excess risk
    "hinge": ("1", "u", "A - A_star"),
    "logistic": ("log(a/(1 - a))", "((1 + u)*log(1 + u) + (1 - u)*log(1 - u))/2", "sqrt(2*(A - A_star))"),
    "phi(z) = exp(-z)": ("log(a/(1 - a))/2", "1 - sqrt(1 - u^2)", "sqrt(2*(A - A_star))"),
    "lambda t: (1 - t)^2": ("2*a - 1", "u^2", "sqrt(A - A_star)"),
    "squared_hinge": ("2*a - 1", "u^2", "sqrt(A - A_star)"),
    "modified_huber": ("2*a - 1", "u^2", "sqrt(A - A_star)"),
    "min(1, max(0, 1 - t/2))": ("2", "u", "A - A_star"),
}


@pytest.mark.parametrize("loss", KNOWN)
def test_known_losses(loss):
    found = symslt.calibrate(loss)
    assert (found.verdict, found.is_calibrated) == (Verdict.PROVED, True)
    assert (found.minimiser, found.psi, found.bound.rhs) == tuple(map(to_sympy, KNOWN[loss]))


def test_the_bound_says_what_it_rests_on():
    found = symslt.calibrate("max(0, rho - t)", at={"rho": 2})
    assert found.assumes == ("psi_transform",)
    assert [part.name for part in found.parts if part.verdict is not Verdict.PROVED] == ["bound"]


@pytest.mark.parametrize("loss", ["perceptron", "exp(t)", "t^2"])
def test_not_calibrated(loss):
    found = symslt.calibrate(loss)
    assert (found.verdict, found.is_calibrated, found.bound) == (Verdict.REFUTED, False, None)


def test_a_loss_with_no_closed_form_still_gets_a_bound():
    found = symslt.calibrate("exp(-t) + t^2")
    assert (found.verdict, found.is_calibrated, found.psi) == (Verdict.PROVED, True, None)
    # For small u the gap is u^2 phi'(0)^2/(2 phi''(0)) = u^2/6, which no valid bound can beat.
    assert 6 <= sympy.expand(found.bound.rhs**2).coeff(sympy.Symbol("A")) < 8


def test_what_is_not_proved_gives_no_formula_and_no_bound(monkeypatch):
    from symslt.explore.calibration import calibration
    from symslt.explore.session import ExplorerSession
    from symslt.formula import read
    from symslt.proof.library import shipped
    from symslt.proof.report import Finding

    def without_the_chance(session, problem, share=1):
        return Finding(Verdict.TESTED) if read("1/2 < a < 1") in problem.given else settle(session, problem, share)

    settle = ExplorerSession.settle
    monkeypatch.setattr("symslt.proof.workers.start_step", lambda number: None)
    monkeypatch.setattr(ExplorerSession, "settle", without_the_chance)
    found = calibration(ExplorerSession(shipped(), 10), read("(1 - t)^2"))
    assert (found.verdict, found.is_calibrated, list(found.written)) == (Verdict.TESTED, None, ["loss"])
    assert "L_star" not in found.message and "psi-transform. [tested]" in found.message


def test_the_margin_cannot_be_given_a_value():
    with pytest.raises(InputError, match="margin"):
        symslt.calibrate("hinge", at={"t": 1})


def test_a_negative_loss_is_refused_with_its_point():
    found = symslt.calibrate("1 - t")
    assert (found.verdict, found.is_calibrated) == (Verdict.REFUTED, None)
    assert to_sympy(found.counterexample["t"]) > 1


@pytest.mark.parametrize("loss", ["hnge", "max(0, rho - t)", "t >= 0", "phi(t) = max(0, rho)"])
def test_bad_input(loss):
    with pytest.raises(InputError, match="loss"):
        symslt.calibrate(loss)
