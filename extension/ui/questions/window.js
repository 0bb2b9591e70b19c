// The question window. The worker opens it, keeps "questions" current, and closes it after the last one.
import { el } from "../dom.js";
import { words } from "../words.js";
import { questionList } from "./list.js";

const list = questionList();
const heading = el("h1", { "aria-live": "polite" });

async function refresh() {
  /** @type {{ questions?: import("./kinds.js").Question[] }} */
  const { questions = [] } = await chrome.storage.session.get("questions");
  heading.textContent = questions.length > 1 ? words("questions_waiting", questions.length) : words("question_title");
  list.show(questions);
}

document.documentElement.lang = words("language");
document.title = words("question_title");
document.body.append(
  el("main", { class: "stack" }, heading, list.element),
  el("footer", { class: "muted small" }, words("question_later")),
);
chrome.storage.session.onChanged.addListener(refresh);
refresh();
