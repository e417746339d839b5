"""A user's own `.tex` and `.md` notes, checked as they are."""

from symslt.document.check import check_documents, is_display, is_theorem, sort_targets, summary

__all__ = ["check_documents", "is_display", "is_theorem", "sort_targets", "summary"]
