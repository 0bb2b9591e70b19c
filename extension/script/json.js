const MAX_JSON_DEPTH = 200;

/**
 * Parses JSON, and keeps integers that a double would round as strings.
 * @param {string} text
 * @returns {any}
 */
export function parseExactJSON(text) {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value, /** @type {{ source?: string }} */ { source = "" } = {}) =>
    typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? source : value,
  );
}

/**
 * Writes JSON without JSON.stringify, which pages replace and old libraries bend with Array.prototype.toJSON.
 * Dates, maps, sets, errors, nodes and big integers come out readable, where they would be {} or throw.
 * @param {any} value
 * @param {object[]} [ancestors]
 * @returns {string}
 */
export function toJSONText(value, ancestors = []) {
  if (typeof value === "string" || typeof value === "bigint") return quoteJSON(`${value}`);
  if (typeof value === "boolean" || (typeof value === "number" && value - value === 0)) return `${value}`;
  if (typeof value !== "object" || value === null) return "null";
  for (let i = 0; i < ancestors.length; i++) if (ancestors[i] === value) return '"[circular]"';
  if (ancestors.length > MAX_JSON_DEPTH) return '"[too deep]"';
  ancestors[ancestors.length] = value;
  const text = objectToJSON(value, ancestors);
  ancestors.length--;
  return text;
}

/**
 * @param {any} value
 * @param {object[]} ancestors
 */
function objectToJSON(value, ancestors) {
  let members = "";
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) members += `${i ? "," : ""}${toJSONText(value[i], ancestors)}`;
    return `[${members}]`;
  }
  const simpler = simplerForm(value);
  if (simpler !== value) return toJSONText(simpler, ancestors);
  const keys = Object.keys(value);
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const member = value[key];
    if (member === undefined || typeof member === "function") continue;
    members += `${members ? "," : ""}${quoteJSON(key)}:${toJSONText(member, ancestors)}`;
  }
  return `{${members}}`;
}

/** @param {any} value */
function simplerForm(value) {
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Error || value instanceof RegExp) return `${value}`;
  if (value instanceof Node) return `<${value.nodeName.toLowerCase()}>`;
  if (value === globalThis) return "[window]";
  if (typeof value[Symbol.iterator] === "function") return [...value];
  return typeof value.toJSON === "function" && Object.getPrototypeOf(value) !== Object.prototype
    ? value.toJSON()
    : value;
}

/** @param {string} text */
function quoteJSON(text) {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: JSON requires these to be escaped.
  return `"${text.replace(/["\\\u0000-\u001f\ud800-\udfff]/gu, escapeCharacter)}"`;
}

/** @param {string} character */
function escapeCharacter(character) {
  if (character === '"' || character === "\\") return `\\${character}`;
  if (character === "\n") return "\\n";
  if (character > " ") return "\ufffd"; // Half a surrogate pair.
  const code = character.charCodeAt(0);
  return `\\u00${code >> 4}${"0123456789abcdef"[code & 15]}`;
}
