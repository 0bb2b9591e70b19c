// Some operations check and act in one go, which saves the service worker a round trip. One that has waited in a busy
// page does nothing, because its call may have been stopped meanwhile.

const FRESH_MS = 50;

/** @param {number} sentAt milliseconds since the Unix epoch */
export function isFresh(sentAt) {
  return Date.now() - sentAt < FRESH_MS;
}
