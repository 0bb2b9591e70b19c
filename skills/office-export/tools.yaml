role: export
tools:
  - name: export_xlsx
    kind: host
    format: xlsx
    description: Save a stored artifact as an Excel workbook and return its path.
