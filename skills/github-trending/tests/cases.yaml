cases:
  - name: trending today
    tool: repositories
    pages:
      - {url: "https://github.com/trending", file: trending.html}
    expect:
      rung: dom
      rows: &list
        - [1, "example/lamp", "https://github.com/example/lamp", "A desk lamp that runs on 3 volts", "Go", 12345, 678, 1502]
        - [2, "example/reading-list", "https://github.com/example/reading-list", "Books that got 40 stars today", null, 980, 12, 77]
        - [3, "sample-org/plot.js", "https://github.com/sample-org/plot.js", null, "Jupyter Notebook", 45, 0, 1]

  - name: other tags and classes
    tool: repositories
    pages:
      - {url: "https://github.com/trending", file: other-tags.html}
    expect: {rung: dom, rows: *list}

  - name: plain lines
    tool: repositories
    pages:
      - {url: "https://github.com/trending", file: text.html}
    expect: {rung: text, rows: *list}

  - name: rate limit
    tool: repositories
    pages:
      - {url: "https://github.com/trending", file: rate-limit.html, status: 429}
    expect: {error: blocked_denied}

  - name: another list of repositories
    tool: repositories
    pages:
      - {url: "https://github.com/trending", file: changed.html}
    expect: {error: unsupported_page}

  - name: one language
    tool: by_language
    args: {language: c++, since: weekly}
    pages:
      - {url: "https://github.com/trending/c++?since=weekly", file: trending.html}
    expect: {rung: dom, rows: *list}

  - name: nothing trending in a language
    tool: by_language
    args: {language: c++, since: weekly}
    pages:
      - {url: "https://github.com/trending/c++?since=weekly", file: empty.html}
    expect: {rung: dom, rows: []}

  - name: rate limit in a language
    tool: by_language
    args: {language: c++, since: weekly}
    pages:
      - {url: "https://github.com/trending/c++?since=weekly", file: rate-limit.html, status: 429}
    expect: {error: blocked_denied}

  - name: changed page of a language
    tool: by_language
    args: {language: c++, since: weekly}
    pages:
      - {url: "https://github.com/trending/c++?since=weekly", file: changed.html}
    expect: {error: unsupported_page}
