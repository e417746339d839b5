"""The table of commands, and the one place where bad input becomes a message and exit status 2."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from symslt.cli import calibrate, certify, check, explore, export, library, notes, prove, vary

COMMANDS: dict[str, Callable[..., None]] = {
    "check": check.check,
    "certify": certify.certify,
    "prove": prove.prove,
    "best": explore.best,
    "solve": explore.solve,
    "vary": vary.vary,
    "calibrate": calibrate.calibrate,
    "plot": explore.plot,
    "notes": notes.notes,
    "export": export.export,
    "list": library.contents,
    "search": library.search,
    "show": library.show,
    "axioms": library.axioms,
    "new": library.new,
}
# A claim may start with a minus sign, and so look like an option.
TAKE_A_CLAIM = {"prove", "best", "solve", "calibrate", "plot"}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"symslt {version('symslt')}")
        raise typer.Exit


@app.callback()
def _symslt(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Check the proofs of statistical learning theory, step by step.

    The exit status is 0 if all is proved, 1 if something is false, 2 for bad input and 3 if something is undecided.
    """


def _reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def guarded(**options: Any) -> None:
        from symslt.cli.terminal import print_error
        from symslt.formula import InputError

        try:
            command(**options)
        except InputError as error:
            raise typer.Exit(print_error(error, options.get("as_json", False))) from None

    return guarded


for _name, _command in COMMANDS.items():
    app.command(_name, context_settings={"ignore_unknown_options": _name in TAKE_A_CLAIM})(_reporting_errors(_command))
