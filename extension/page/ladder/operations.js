// What the ladder needs beside a survey: the site's answer in words, and whether a person is typing.
import { findForms } from "../credentials/forms.js";
import { allRoots, isVisible, queryAll } from "../seeing/tree.js";
import { visibleText } from "../visible-text.js";

// A longer page is content, which may quote any of these phrases.
const NOTICE_LENGTH = 600;
const NOTICES = Object.entries({
  rejected:
    /(wrong|incorrect|invalid|bad) (\w+ or )?(password|credentials|log-?in)|password (is |was )?(wrong|incorrect|invalid)|(log|sign)[ -]?in failed|authentication failed|密码(错误|不正确|有误)|登录失败|falsches passwort|mot de passe incorrect|contraseña incorrecta|неверный (логин или )?пароль/i,
  second_factor:
    /check your (phone|device|e-?mail|inbox)|approve (the|this|your) (sign|log|request)|(touch|insert|use) your security key|verify (it.s you|your identity)|请在(手机|app).{0,8}确认|请完成(二次|身份)验证/i,
  busy: /^$|(signing|logging) (you )?in\b|please wait|redirecting|正在登录|登录中|请稍[候等]|正在跳转/i,
});

const hands = { watched: false, announced: false, typing: false };

/** Only a person's edit is announced by a trusted beforeinput. A manager's fill, and Pillion's own, are not. */
function watchHands() {
  if (hands.watched) return;
  hands.watched = true;
  const announce = (/** @type {Event} */ event) => {
    hands.announced = event.isTrusted;
  };
  addEventListener("beforeinput", announce, true);
  addEventListener("input", () => Object.assign(hands, { typing: hands.announced, announced: false }), true);
}

function glanceAtPage() {
  watchHands();
  const roots = allRoots();
  // A form's own messages are in its survey, and text in shadow roots is not in the body's.
  const speaks = document.body && roots.length === 1 && !queryAll("input, iframe", roots).some(isVisible);
  const text = speaks ? visibleText(document.body) : undefined;
  const notice = text !== undefined && text.length < NOTICE_LENGTH && NOTICES.find(([, words]) => words.test(text));
  return { says: notice ? notice[0] : "", typing: hands.typing };
}

/** A step that asks only for the password often keeps the user name in a hidden field. */
function usernameOnPage() {
  const roots = allRoots();
  const asked = findForms(roots).flatMap(({ entries }) => entries.filter(({ role }) => role === "username"));
  const fields = [...asked.map(({ element }) => element), ...queryAll("input[autocomplete~=username]", roots)];
  return fields.map((field) => /** @type {HTMLInputElement} */ (field).value.trim()).find(Boolean) ?? "";
}

/** @type {import("../main.js").Operations} */
export const ladderOperations = { "ladder.glance": glanceAtPage, "ladder.username": usernameOnPage };
