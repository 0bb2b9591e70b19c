// What stands in the way, and how to clear it.
import { button, notice } from "../controls.js";
import { el, showEach } from "../dom.js";
import { signInNotice } from "../schedules/trouble.js";
import { needsSignIn } from "../schedules/wording.js";
import { words } from "../words.js";

/** @typedef {{ kind: keyof typeof NOTICES, problem?: string, fix?: string }} Trouble */

/** @type {Record<"broken" | "mismatch" | "store" | "stopped" | "scripts", (trouble: Trouble) => Element>} */
const NOTICES = {
  broken: (trouble) => notice("danger", "alert", words("link_broken_title"), ...remedy(trouble)),
  mismatch: (trouble) => notice("warning", "alert", words("needs_attention"), ...remedy(trouble)),
  store: ({ problem }) => notice("danger", "alert", words("needs_attention"), el("p", {}, problem)),
  stopped: () => notice("danger", "stop", words("stopped_title"), el("p", {}, words("stopped_body"))),
  scripts: () =>
    notice(
      "warning",
      "alert",
      words("scripts_title"),
      el("p", {}, words("scripts_body")),
      button({ class: "link", name: "settings", onclick: openSettings }, words("scripts_open")),
    ),
};

export function notices() {
  const element = el("div", { id: "notices", class: "stack", "aria-live": "polite" });
  return {
    element,
    /** @param {import("./state.js").State} state */
    show({ working, problem, fix }) {
      /** @type {Trouble[]} */
      const troubles = [];
      if (problem) troubles.push({ kind: working ? "mismatch" : "broken", problem, fix });
      for (const damage of working?.control.problems ?? []) troubles.push({ kind: "store", problem: damage });
      if (working?.control.stopped) troubles.push({ kind: "stopped" });
      if (working && !working.userScripts) troubles.push({ kind: "scripts" });
      const signIns = (working?.schedules ?? [])
        .filter((schedule) => needsSignIn(schedule) && schedule.browser_id === working?.control.browser.id)
        .map(({ title, site, url }) => ({ title, site, url }));
      showEach(element, [...troubles, ...signIns], (one) =>
        "kind" in one ? NOTICES[one.kind](one) : el("div", { class: "sign-in" }, signInNotice(one)),
      );
    },
  };
}

/** @param {Trouble} trouble */
function remedy({ problem, fix = "" }) {
  const copy = button({ name: "copy", onclick: copyFix }, words("copy"));
  async function copyFix() {
    await navigator.clipboard.writeText(fix);
    copy.textContent = words("copied");
  }
  return [
    el("p", {}, problem),
    el("p", {}, words("link_fix")),
    el("div", { class: "command" }, el("code", { class: "grow" }, fix), copy),
  ];
}

function openSettings() {
  chrome.tabs.create({ url: `chrome://extensions/?id=${chrome.runtime.id}` });
}
