role: navigation
tools:
  - name: open_home
    kind: browser_script
    description: Opens the Zhihu home feed.
    script: scripts/arrive_home.js
    url: https://www.zhihu.com/
    expected_domain: www.zhihu.com
    access: read
  - name: open_hotlist
    kind: browser_script
    description: Opens the Zhihu hot list.
    script: scripts/arrive.js
    url: https://www.zhihu.com/hot
    expected_domain: www.zhihu.com
    access: read
  - name: open_question
    kind: browser_script
    description: Opens a Zhihu question.
    script: scripts/arrive.js
    url: https://www.zhihu.com/question/{id}
    expected_domain: www.zhihu.com
    access: read
    args:
      id: {type: string, required: true, description: The digits after /question/ in its address.}
  - name: search
    kind: browser_script
    description: Opens Zhihu's search results.
    script: scripts/arrive.js
    url: https://www.zhihu.com/search?type=content&q={query}
    expected_domain: www.zhihu.com
    access: read
    args:
      query: {type: string, required: true, description: What to search for.}
  - name: open_profile
    kind: browser_script
    description: Opens a Zhihu user's profile.
    script: scripts/arrive.js
    url: https://www.zhihu.com/people/{user}
    expected_domain: www.zhihu.com
    access: read
    args:
      user: {type: string, required: true, description: The name after /people/ in its address.}
