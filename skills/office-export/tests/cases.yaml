cases:
  - name: Excel workbook
    tool: export_xlsx
    artifact:
      sheet_name: 知乎热榜
      columns: [rank, title, heat]
      rows:
        - [1, "=1+1 为什么等于 2？", "344万"]
        - [2, "海水为什么是咸的？", null]
    expect:
      contains: [知乎热榜, heat, "为什么等于 2？", "海水为什么是咸的？", "344万"]

  - name: unknown artifact
    tool: export_xlsx
    args: {artifact_id: 01kdak3p80q4w7e2r9t5y6v8bn}
    expect: {error: not_found}
