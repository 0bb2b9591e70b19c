cases:
  - name: embedded state
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: state.html}
    expect:
      rung: state
      rows: &list
        - [1, "城市里的鸟为什么越来越不怕人？", "344万"]
        - [2, "2 月为什么只有 28 天？", "210万"]
        - [3, "一个问题达到 500 万热度 意味着什么？", "98万"]
        - [4, "零基础怎样学会配音？", null]
        - [5, "5 个人合租，水电费怎么分才公平？", "61万"]
        - [6, "为什么 <b> 标签还没有被淘汰？", "40万"]
        - [7, "这个冬天，你需要一台怎样的加湿器？", null]
        - [8, "2046", "12万"]
        - [9, "高铁的座位为什么没有 E？", "4.8万"]
        - [10, "面包放进冰箱为什么更容易变硬？", null]
        - [11, "海水为什么是咸的？", null]
        - [12, "读完这本书要多久？", null]

  - name: API with detail_text
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: shell.html}
      - {url: "https://www.zhihu.com/api/v3/feed/topstory/hot-lists/total", file: api-detail-text.json}
    expect: {rung: state, rows: *list}

  - name: API with areas
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: shell.html}
      - {url: "https://www.zhihu.com/api/v3/feed/topstory/hot-lists/total", file: api-areas.json}
    expect: {rung: state, rows: *list}

  - name: DOM
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: dom.html}
    expect: {rung: dom, rows: *list}

  - name: DOM while the API refuses
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: dom.html}
      - {url: "https://www.zhihu.com/api/v3/feed/topstory/hot-lists/total", file: api-sign-in.json, status: 401}
    expect: {rung: dom, rows: *list}

  - name: DOM with other classes and tags
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: dom-renamed.html}
    expect: {rung: dom, rows: *list}

  - name: plain lines
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: text.html}
    expect: {rung: text, rows: *list}

  - name: one line for each entry
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: text-one-line-each.html}
    expect: {rung: text, rows: *list}

  - name: limit below min_rows
    tool: extract_hotlist
    args: {limit: 3}
    pages:
      - {url: "https://www.zhihu.com/hot", file: state.html}
    expect: {rung: state, row_count: 3}

  - name: sign-in page
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", redirect: "https://www.zhihu.com/signin?next=%2Fhot"}
      - {url: "https://www.zhihu.com/signin", file: signin.html}
    expect: {error: blocked_login}

  - name: anti-bot page
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", redirect: "https://www.zhihu.com/account/unhuman"}
      - {url: "https://www.zhihu.com/account/unhuman", file: unhuman.html, status: 403}
    expect: {error: blocked_captcha}

  - name: API wants a sign-in
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: shell.html}
      - {url: "https://www.zhihu.com/api/v3/feed/topstory/hot-lists/total", file: api-sign-in.json, status: 401}
    expect: {error: blocked_login}

  - name: API wants a check
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: shell.html}
      - {url: "https://www.zhihu.com/api/v3/feed/topstory/hot-lists/total", file: api-unhuman.json, status: 403}
    expect: {error: blocked_captcha}

  - name: API refuses
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: shell.html}
      - {url: "https://www.zhihu.com/api/v3/feed/topstory/hot-lists/total", file: api-denied.json, status: 403}
    expect: {error: blocked_denied}

  - name: list cut short
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: short.html}
    expect: {error: artifact_incomplete}

  - name: top searches
    tool: extract_hotlist
    pages:
      - {url: "https://www.zhihu.com/hot", file: topsearch.html}
    expect: {error: unsupported_page}
