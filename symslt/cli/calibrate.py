"""`symslt calibrate`."""

from __future__ import annotations

from typing import Annotated

import typer

from symslt.cli.explore import At, Files, report
from symslt.cli.options import Jobs, Json, NoCache, Timeout
from symslt.proof.limits import CLAIM_TIMEOUT


def calibrate(
    loss: Annotated[str, typer.Argument(help="A formula in the margin, such as 'exp(-t)', or a name, as in logistic.")],
    at: At = None,
    file: Files = None,
    as_json: Json = False,
    timeout: Timeout = CLAIM_TIMEOUT,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Find the psi-transform and the excess-risk bound of a margin loss."""
    import symslt

    found = symslt.calibrate(loss, at or (), files=file or (), timeout=timeout, jobs=jobs, cache=not no_cache)
    formulas = ("loss", "minimiser", "least_risk", "psi", "bound")
    report(found, as_json, formulas, is_calibrated=found.is_calibrated, parts=[one._asdict() for one in found.parts])
