- id: symslt
  name: symslt
  description: Check the displayed steps of LaTeX, Markdown and Quarto notes.
  entry: symslt check --allow-undecided
  language: python
  files: (?i)\.(tex|md|markdown|qmd|rmd)$
  require_serial: true
