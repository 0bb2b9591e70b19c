role: collection
tools:
  - name: repositories
    description: GitHub's trending repositories, as a table.
    script: scripts/trending.js
    url: https://github.com/trending?since={since}
    expected_domain: github.com
    access: read
    args:
      since: &since {type: string, default: daily, enum: [daily, weekly, monthly], description: The period.}
    artifact: &artifact
      sheet_name: GitHub trending
      columns: [rank, repository, url, description, language, stars, forks, stars_gained]
      required: [repository, stars]
      min_rows: 1
  - name: by_language
    description: GitHub's trending repositories in one programming language, as a table.
    script: scripts/trending.js
    url: https://github.com/trending/{language}?since={since}
    expected_domain: github.com
    access: read
    args:
      language: {type: string, required: true, description: "As in GitHub's address, such as go or c++."}
      since: *since
    artifact: *artifact
