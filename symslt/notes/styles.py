"""The forms that notes can take."""

from enum import StrEnum


class Style(StrEnum):
    ARTICLE = "article"
    SLIDES = "slides"
    EXERCISES = "exercises"
    HTML = "html"


DEFAULT_STYLES = (Style.ARTICLE, Style.HTML)
