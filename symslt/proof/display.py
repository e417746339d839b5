"""Display in a notebook. The typesetting is in a later package, so the root package supplies it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar


class Displayed:
    to_html: ClassVar[Callable[[Any], str]]

    def _repr_html_(self) -> str:
        return Displayed.to_html(self)
