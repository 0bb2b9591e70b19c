/** What a script says in place of rows or a value. It may be returned or thrown. */
export class Verdict {
  /**
   * @param {"empty" | "unsupported" | "blocked"} kind
   * @param {string} message
   * @param {string} [block] "login", "captcha" or "denied"
   */
  constructor(kind, message, block) {
    this.kind = kind;
    this.message = message;
    this.block = block;
  }

  reply() {
    if (this.kind === "empty") return { kind: "value", value: [] };
    return { kind: this.kind, message: this.message, block: this.block };
  }
}

/** A file that a tool returns. The service downloads it once the script has ended. */
export class FileRequest {
  /** @param {string | { href?: string, src?: string } | null} source an address, or the element that has it */
  constructor(source) {
    const address = typeof source === "string" ? source : (source?.href ?? source?.src);
    if (!address) throw new TypeError("pillion.download takes an address, a link or an image");
    this.address = new URL(address, document.baseURI).href;
  }
}

/**
 * @param {string} block
 * @param {string} [evidence]
 */
export function blockedVerdict(block, evidence = "the pack's own sign of a block") {
  if (!["login", "captcha", "denied"].includes(block)) {
    throw new TypeError(`pillion.blocked takes "login", "captcha" or "denied", not "${block}"`);
  }
  return new Verdict("blocked", `${evidence}`, block);
}

/**
 * Reads what a script's blocked() returned.
 * @param {unknown} answer
 */
export function asBlock(answer) {
  if (!answer) return undefined;
  if (answer instanceof Verdict) return answer.kind === "blocked" ? answer : undefined;
  if (typeof answer === "string") return blockedVerdict(answer.replace(/^blocked_/, ""));
  throw new TypeError('blocked() must return pillion.blocked("login" | "captcha" | "denied", evidence), or nothing');
}
