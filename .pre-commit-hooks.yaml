- id: symslt
  name: symslt
  description: Check the displayed steps of LaTeX and Markdown notes.
  entry: symslt check --allow-undecided
  language: python
  files: \.(tex|md|markdown)$
  require_serial: true
