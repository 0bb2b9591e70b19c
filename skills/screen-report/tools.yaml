role: presentation
tools:
  - name: render_report
    kind: host
    format: html
    description: Save a stored artifact as a self-contained HTML report and return its title, address and path.
