import { normalize } from "./survey.js";

/** @typedef {"password" | "identity" | "code" | "captcha" | "search" | "other"} Role */

const CAPTCHA = /captcha|characters|图形|图片验证|капч/;
const CODE = /one-time-code|\botp\b|totp|2fa|digits|(sms|verif\w*|auth\w*|security)[ _-]?code|验证码|驗證碼|認証コード/;
const IDENTITY =
  /user|login|e-?mail|phone|mobile|account|identifi|member|benutzer|usu[aá]rio|courriel|correo|手机|账号|帐号|邮箱|用户|メール|아이디|логин|телефон|почт/;
const SEARCH = /search|query|keyword|搜索|(^| )[qs]( |$)/;

/**
 * What a field asks for, from its attributes and label. Its value is never read.
 * @param {HTMLElement} field
 * @returns {Role}
 */
export function roleOf(field) {
  if (!(field instanceof HTMLInputElement)) return "other";
  if (field.type === "password") return "password";
  const attributes = ["name", "id", "autocomplete", "placeholder", "aria-label"].map((name) =>
    field.getAttribute(name),
  );
  const words = normalize([...attributes, field.labels?.[0]?.textContent].join(" "));
  if (field.type === "search") return "search";
  if (CAPTCHA.test(words)) return "captcha";
  if (CODE.test(words) || field.maxLength === 1) return "code";
  if (field.type === "email" || field.type === "tel" || IDENTITY.test(words)) return "identity";
  return SEARCH.test(words) ? "search" : "other";
}

/** The words on a button or a link. @param {HTMLElement} action */
export function labelOf(action) {
  const shown = action instanceof HTMLInputElement ? action.getAttribute("value") || action.alt : action.textContent;
  return normalize(shown?.trim() || action.getAttribute("aria-label") || "").slice(0, 80);
}
