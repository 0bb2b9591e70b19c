// The built-ins on which a pack's table depends, besides those of every reply.
import { isPair } from "./built-ins.js";

const isEven = (/** @type {number} */ n) => n % 2 === 0;

export const NEEDED_FOR_TABLES = {
  "Array.from": () => isPair(Array.from([1, 2]), 1, 2),
  "Array.prototype.every": () => [2, 4].every(isEven) && ![2, 3].every(isEven),
  "Array.prototype.filter": () => isPair([2, 3, 4].filter(isEven), 2, 4),
  "Array.prototype.find": () => [1, 2].find(isEven) === 2,
  "Array.prototype.findIndex": () => [1, 2].findIndex(isEven) === 1 && [1].findIndex(isEven) === -1,
  "Array.prototype.flatMap": () => [1, 3].flatMap((n) => [n, n + 1]).length === 4,
  "Array.prototype.forEach"() {
    let sum = 0;
    [1, 2].forEach((n) => {
      sum += n;
    });
    return sum === 3;
  },
  "Array.prototype.includes": () => [1].includes(1) && ![1].includes(2),
  "Array.prototype.indexOf": () => [1, 2].indexOf(2) === 1 && [1].indexOf(2) === -1,
  "Array.prototype.join": () => [1, 2].join("-") === "1-2",
  "Array.prototype.map": () => isPair([1, 2].map(isEven), false, true),
  "Array.prototype.push"() {
    const list = [1];
    list.push(2);
    return isPair(list, 1, 2);
  },
  "Array.prototype.slice": () => isPair([1, 2, 3].slice(1), 2, 3),
  "Array.prototype.some": () => [1, 2].some(isEven) && ![1].some(isEven),
  "Array.prototype.sort"() {
    const sorted = [2, 1].sort((a, b) => a - b);
    return isPair(sorted, 1, 2);
  },
  "Array.prototype[Symbol.iterator]": () => isPair([...[1, 2]], 1, 2),
  "JSON.parse": () => isPair(JSON.parse('{"a":[1,"b"]}').a, 1, "b"),
  "Math.max": () => Math.max(1, 2) === 2,
  "Math.min": () => Math.min(2, 1) === 1,
  "Object.assign": () => Object.assign({}, { a: 1 }).a === 1,
  "RegExp.prototype.test": () => /a/.test("a") && !/a/.test("b"),
  "String.prototype.includes": () => "ab".includes("b") && !"ab".includes("c"),
  "String.prototype.slice": () => "abc".slice(1, 2) === "b",
  "String.prototype.split": () => isPair("a b".split(" "), "a", "b"),
  "String.prototype.trim": () => " a ".trim() === "a",
  setTimeout: () => Boolean(setTimeout(() => {})),
};
