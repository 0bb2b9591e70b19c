// A tab that opens from an agent's tab joins that agent's workspace, and stays out of the user's way.
import { adopt } from "../tab-commands.js";
import { ownerOf } from "../tabs.js";

/** @typedef {{ id: number, url: string }} NewTab */

/** The tab that each window shows, and the one before. @type {Map<number, number[]>} */
const shown = new Map();
/** @type {Set<(sourceId: number, tab: Promise<NewTab>) => void>} */
export const newTabListeners = new Set();

chrome.tabs.query({ active: true }).then((tabs) => {
  for (const { windowId, id = -1 } of tabs) if (!shown.has(windowId)) shown.set(windowId, [id]);
});
chrome.tabs.onActivated.addListener(({ windowId, tabId }) => {
  shown.set(windowId, [tabId, ...(shown.get(windowId) ?? []).slice(0, 1)]);
});
chrome.windows.onRemoved.addListener((windowId) => shown.delete(windowId));

chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId, url }) => {
  // A tab that turns into a download closes by itself.
  const placed = place(sourceTabId, tabId).catch(() => {});
  for (const listener of newTabListeners)
    listener(
      sourceTabId,
      placed.then(() => ({ id: tabId, url })),
    );
});

/**
 * @param {number} sourceId
 * @param {number} tabId
 */
async function place(sourceId, tabId) {
  const owner = ownerOf(sourceId);
  if (!owner) return;
  const tab = await chrome.tabs.get(tabId);
  const before = shown.get(tab.windowId)?.find((id) => id !== tabId);
  // A user who is looking at the agent's tab has probably opened the new one.
  if (tab.active && before !== undefined && before !== sourceId) await chrome.tabs.update(before, { active: true });
  await adopt(tab, owner);
}

/**
 * Opens a link's new tab in the background.
 * @param {number} sourceId
 * @param {string} url
 * @returns {Promise<NewTab>}
 */
export async function openBeside(sourceId, url) {
  const { windowId } = await chrome.tabs.get(sourceId);
  const tab = await chrome.tabs.create({ url, windowId, active: false });
  await adopt(tab, ownerOf(sourceId) ?? {});
  return { id: /** @type {number} */ (tab.id), url };
}
