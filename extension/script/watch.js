const LONGEST_REST_WAIT_MS = 2000;

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Tells when a page is changing and when it has come to rest. */
export class PageWatch {
  changes = 0;
  /** Whether the last call of rest() saw the page at rest. */
  rested = false;
  #lastChange = Date.now();
  #lastMoment;
  #observer = new MutationObserver(() => {
    this.changes++;
    this.#lastChange = Date.now();
  });

  /** @param {number} lastMoment no wait lasts beyond it */
  constructor(lastMoment) {
    this.#lastMoment = lastMoment;
    this.#observer.observe(document, { subtree: true, childList: true, characterData: true });
  }

  async rest() {
    const giveUp = Math.min(Date.now() + LONGEST_REST_WAIT_MS, this.#lastMoment);
    for (;;) {
      // A hidden page's timers fire once a second, so its pauses are longer.
      const stillMs = document.hidden ? 1200 : 600;
      const loaded = document.readyState === "complete" && !document.querySelector("[aria-busy=true]");
      this.rested = loaded && Date.now() - this.#lastChange >= stillMs;
      if (this.rested || Date.now() >= giveUp) return;
      await sleep(50);
    }
  }

  /** @param {number} until */
  async nextChange(until) {
    const seen = this.changes;
    while (this.changes === seen && Date.now() < Math.min(until, this.#lastMoment)) await sleep(50);
  }

  stop() {
    this.#observer.disconnect();
  }
}
