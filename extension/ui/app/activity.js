// "Activity": the calls in flight, and the latest that ended.
import { emptyState } from "../controls.js";
import { el, icon, showEach } from "../dom.js";
import { rowCount, when, words } from "../words.js";

/** @returns {import("./state.js").View} */
export function activityView() {
  const list = el("ul", { class: "card rows" });
  const nothing = emptyState("pulse", "no_activity");
  nothing.hidden = true;
  return {
    element: el("div", {}, list, nothing),
    show({ control: { activity } }) {
      showEach(list, activity, entry);
      nothing.hidden = activity.length > 0;
    },
  };
}

/** @param {string} agent */
function nameOf(agent) {
  if (agent.startsWith("schedule:")) return words("a_schedule");
  return agent === "user" ? words("you") : agent;
}

/** @param {import("./state.js").Activity} call */
function entry({ time, agent, method, tool, site, outcome, rows }) {
  const failed = Boolean(outcome) && outcome !== "ok";
  const what = tool || words(`method_${method.replace(".", "_")}`) || method;
  const who = [nameOf(agent), site, rows && rowCount(rows)].filter(Boolean).join(" · ");
  const mark = outcome ? icon(failed ? "alert" : "check") : el("span", { class: "spinner" });
  return el(
    "li",
    { class: `row call ${failed ? "failed" : ""}`, "data-outcome": outcome },
    mark,
    el(
      "div",
      { class: "grow" },
      el("strong", { class: "clipped", title: method }, what),
      el("span", { class: "muted small clipped" }, who),
      failed && el("span", { class: "reason small" }, words(`failure_${outcome}`) || outcome),
    ),
    el("time", { class: "muted small", datetime: time }, outcome ? when(time) : words("running")),
  );
}
