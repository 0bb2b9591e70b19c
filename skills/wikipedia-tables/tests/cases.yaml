cases:
  - name: spans, footnotes and sort keys
    tool: table
    args: {title: Lighthouse}
    pages:
      - {url: "https://en.wikipedia.org/wiki/Lighthouse", file: article.html}
    expect:
      rung: dom
      columns: [Coast, Name, Height m, Height ft]
      rows:
        - ["North", "Gull Point", 82.5, 271]
        - ["North", "Seal Rock", 1040, 3412]
        - ["Unknown", "Unknown", -3, null]

  - name: inside a layout table
    tool: table
    args: {title: Lighthouse, index: 1}
    pages:
      - {url: "https://en.wikipedia.org/wiki/Lighthouse", file: article.html}
    expect:
      rung: dom
      rows:
        - ["007", "Oil"]
        - ["12", "Gas"]

  - name: preformatted table
    tool: table
    args: {title: Lighthouse}
    pages:
      - {url: "https://en.wikipedia.org/wiki/Lighthouse", file: text.html}
    expect:
      rung: text
      rows:
        - ["Gull Point", 21]
        - ["Seal Rock", 9]

  - name: index past the last table
    tool: table
    args: {title: Lighthouse, index: 2}
    pages:
      - {url: "https://en.wikipedia.org/wiki/Lighthouse", file: article.html}
    expect: {error: unsupported_page}

  - name: rate limit
    tool: table
    args: {title: Lighthouse}
    pages:
      - {url: "https://en.wikipedia.org/wiki/Lighthouse", file: rate-limit.html, status: 429}
    expect: {error: blocked_denied}

  - name: list of tables
    tool: list_tables
    args: {title: Lighthouse}
    pages:
      - {url: "https://en.wikipedia.org/wiki/Lighthouse", file: article.html}
    expect:
      rung: dom
      rows:
        - [0, "Tallest", 3, "Coast, Name, Height m, Height ft"]
        - [1, "Lamps", 2, "Code, Fuel"]

  - name: missing article
    tool: list_tables
    args: {title: Lighthouse}
    pages:
      - {url: "https://en.wikipedia.org/wiki/Lighthouse", file: missing.html, status: 404}
    expect: {error: unsupported_page}

  - name: rate limit on the list
    tool: list_tables
    args: {title: Lighthouse}
    pages:
      - {url: "https://en.wikipedia.org/wiki/Lighthouse", file: rate-limit.html, status: 429}
    expect: {error: blocked_denied}

live:
  - {tool: table, args: {title: List of volcanoes by elevation}}
  - {tool: list_tables, args: {title: List of volcanoes by elevation}}
