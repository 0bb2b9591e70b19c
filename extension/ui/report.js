// Shows an artifact's report. It holds text from web pages, so it lives in a sandbox with no extension powers.
import { messageOf } from "../page/failure.js";
import { ask } from "./service.js";

try {
  const { title, html, error } = await ask("report.render", { id: new URLSearchParams(location.search).get("id") });
  if (error) throw new Error(error.message);
  document.title = title;
  const frame = Object.assign(document.createElement("iframe"), { src: "report-frame.html", title });
  frame.addEventListener("load", () => frame.contentWindow?.postMessage(html, "*"), { once: true });
  document.body.append(frame);
} catch (error) {
  document.body.append(Object.assign(document.createElement("p"), { textContent: messageOf(error) }));
}
