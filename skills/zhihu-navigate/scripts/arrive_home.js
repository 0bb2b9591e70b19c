// Zhihu opens the feed that the user chose last.
const FEEDS = ["/", "/follow", "/recommend", "/hot"];

pillion.tool(async () => {
  const drawn = await pillion.waitFor(() => pillion.text() || pillion.json("script#js-initialData"), {
    timeoutMs: 5000,
  });
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const status = navigation?.responseStatus ?? 0;
  if (status >= 400) throw pillion.unsupported(`Zhihu answered ${status} for this page.`);
  if (!FEEDS.includes(location.pathname))
    throw pillion.unsupported(`Zhihu showed another page, at ${location.pathname}.`);
  if (!drawn) throw pillion.unsupported("The page stayed empty.");
  return { arrived: true, url: location.href, title: document.title };
});
