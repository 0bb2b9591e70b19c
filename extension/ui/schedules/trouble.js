// What keeps a schedule from its table.
import { button, notice } from "../controls.js";
import { el } from "../dom.js";
import { isWebPage, words } from "../words.js";
import { outcomeOf } from "./wording.js";

/** @typedef {import("./wording.js").Schedule} Schedule */

/** @param {string} url */
function siteLink(url) {
  const open = () => chrome.tabs.create({ url });
  return isWebPage(url) && button({ class: "link", name: "site", onclick: open }, words("open_site"));
}

/** @param {Pick<Schedule, "title" | "site" | "url">} schedule */
export function signInNotice({ title, site, url }) {
  const body = el("p", {}, words("sign_in_body", title, site));
  return notice("warning", "alert", words("notice_sign_in"), body, siteLink(url));
}

/**
 * @param {Schedule} schedule
 * @param {import("./wording.js").Run} [run]
 */
export function troubleNotice(schedule, run) {
  if (!run?.message || run.outcome === "stopped") return undefined;
  if (run.outcome === "blocked_login") return signInNotice(schedule);
  const drifted = ["unsupported_page", "artifact_incomplete", "script_error", "domain_mismatch"].includes(run.outcome);
  const next = drifted ? words("schedule_next_drift") : words(`schedule_next_${run.outcome}`);
  // The service's own account is in English and may name commands, so it is folded away behind plain advice.
  const detail = el("p", { class: "muted small" }, run.message);
  return notice(
    run.outcome === "ok" ? "warning" : "danger",
    "alert",
    run.outcome === "ok" ? words("needs_attention") : outcomeOf(run),
    !!next && el("p", {}, next),
    next ? el("details", { class: "fold" }, el("summary", {}, words("details")), detail) : detail,
    (drifted || run.outcome.startsWith("blocked_")) && siteLink(schedule.url),
  );
}
