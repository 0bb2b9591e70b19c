cases:
  - name: front page
    tool: front_page
    pages:
      - {url: "https://news.ycombinator.com/", file: front.html}
    expect:
      rung: dom
      rows:
        - [1, "A slide rule in 200 lines of C", "https://example.org/1", 300, "user1", "2 hours ago", 93, "https://news.ycombinator.com/item?id=101"]
        - [2, "Ask HN: How do you name things?", "https://news.ycombinator.com/item?id=102", 270, "user2", "3 hours ago", 86, "https://news.ycombinator.com/item?id=102"]
        - [3, "Why <b> outlived its critics", "https://example.org/3", 240, "user3", "4 hours ago", 79, "https://news.ycombinator.com/item?id=103"]
        - [4, "10. The rule that I always break", "https://example.org/4", 210, "user4", "5 hours ago", 72, "https://news.ycombinator.com/item?id=104"]
        - [5, "Example (YC W20) is hiring engineers", "https://example.org/5", null, null, "6 hours ago", null, "https://news.ycombinator.com/item?id=105"]
        - [6, "Tides explained (1998)", "https://example.org/6", 150, "user6", "7 hours ago", 58, "https://news.ycombinator.com/item?id=106"]
        - [7, "12 points about typography", "https://example.org/7", 120, "user7", "8 hours ago", 51, "https://news.ycombinator.com/item?id=107"]
        - [8, "Show HN: A tiny text editor", "https://example.org/8", 1, "user8", "9 hours ago", 0, "https://news.ycombinator.com/item?id=108"]
        - [9, "The long life of the floppy disk", "https://example.org/9", 60, "user9", "10 hours ago", 1, "https://news.ycombinator.com/item?id=109"]
        - [10, "2046", "https://example.org/10", 30, "user10", "11 hours ago", 30, "https://news.ycombinator.com/item?id=110"]

  - name: plain lines
    tool: front_page
    pages:
      - {url: "https://news.ycombinator.com/", file: text.html}
    expect:
      rung: text
      rows:
        - [1, "A slide rule in 200 lines of C", null, 300, "user1", "2 hours ago", 93, null]
        - [2, "Ask HN: How do you name things?", null, 270, "user2", "3 hours ago", 86, null]
        - [3, "Why <b> outlived its critics", null, 240, "user3", "4 hours ago", 79, null]
        - [4, "10. The rule that I always break", null, 210, "user4", "5 hours ago", 72, null]
        - [5, "Example (YC W20) is hiring engineers", null, null, null, "6 hours ago", null, null]
        - [6, "Tides explained (1998)", null, 150, "user6", "7 hours ago", 58, null]
        - [7, "12 points about typography", null, 120, "user7", "8 hours ago", 51, null]
        - [8, "Show HN: A tiny text editor", null, 1, "user8", "9 hours ago", 0, null]
        - [9, "The long life of the floppy disk", null, 60, "user9", "10 hours ago", 1, null]
        - [10, "2046", null, 30, "user10", "11 hours ago", 30, null]

  - name: limit below min_rows
    tool: front_page
    args: {limit: 2}
    pages:
      - {url: "https://news.ycombinator.com/", file: short.html}
    expect: {rung: dom, row_count: 2}

  - name: rate limit
    tool: front_page
    pages:
      - {url: "https://news.ycombinator.com/", file: too-fast.html}
    expect: {error: blocked_denied}

  - name: list cut short
    tool: front_page
    pages:
      - {url: "https://news.ycombinator.com/", file: short.html}
    expect: {error: artifact_incomplete}

  - name: changed page
    tool: front_page
    pages:
      - {url: "https://news.ycombinator.com/", file: changed.html}
    expect: {error: unsupported_page}
