role: collection
tools:
  - name: orders
    kind: browser_script
    description: The orders as a table.
    script: orders.js
    url: https://shop.example/orders
    expected_domain: shop.example
    access: read
    args:
      limit: {type: integer, default: 50}
    artifact: {sheet_name: Orders, columns: [id, item], min_rows: 1}
