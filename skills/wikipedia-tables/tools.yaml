role: collection
tools:
  - name: table
    description: One table of an English Wikipedia article.
    script: scripts/tables.js
    url: https://en.wikipedia.org/wiki/{title}
    expected_domain: en.wikipedia.org
    access: read
    args:
      title: &title {type: string, description: The article's title. Leave it out only with a tab.}
      index: {type: integer, default: 0, minimum: 0, description: "Which table, from 0."}
    artifact: {sheet_name: Wikipedia, min_rows: 1}
  - name: list_tables
    description: The tables of an English Wikipedia article, with their captions and columns.
    script: scripts/tables.js
    url: https://en.wikipedia.org/wiki/{title}
    expected_domain: en.wikipedia.org
    access: read
    args:
      title: *title
    artifact:
      sheet_name: Tables
      columns: [index, caption, rows, columns]
      min_rows: 1
