// Fields whose values an agent must never see: passwords, cards and one-time codes.

const AUTOCOMPLETE = /\b(current-password|new-password|one-time-code|cc-(number|csc|exp(-month|-year)?))\b/;
const PASSWORD =
  /pass ?(word|wd|code|phrase|wort)|\b(pass|pwd?|psw|pswd|pin|secret)\b|kennwort|mot de passe|contrase[ñn]a|senha|wachtwoord|hasło|lösenord|пароль|密码|密碼|口令|パスワード|暗証|비밀번호/;
const CARD =
  /\b(card|cc|credit ?card) ?(num|no\b|nr\b|#|code|verif|sec|exp)|\bcredit ?card$|\b(cvv|cvc|csc|cvn|ccv)|\b(cc|card) ?(month|year)|\bexp(iry|iration)? ?(date|month|year|mm|yy)|\bexpiry\b|\bmm ?\/ ?(yy|aa|jj)|karten ?(nummer|prüf)|num[ée]ro de (la )?(carte|tarjeta)|número do cartão|cryptogramme|номер карты|卡号|卡號|安全码|カード番号|セキュリティコード|카드 ?번호/;
const CODE =
  /\b(t?otp|2 ?fa|mfa)|one ?time|two ?factor|(sms|verif\w*|auth\w*|security|recovery|backup|login|sign ?in|digit) ?code|bestätigungscode|sicherheitscode|code de (vérification|sécurité)|código de (verifica|segur)|код подтверждения|验证码|驗證碼|动态码|認証コード|確認コード|인증 ?번호/;
const HIDE_TOGGLE = /hide ?password|隐藏密码/;
const NOT_TYPED = new Set("button checkbox color file image radio range reset submit".split(" "));

/** @type {WeakSet<Node>} */
const oncePasswords = new WeakSet();
/** A "show password" toggle may replace the field with another of the same name. @type {Set<string>} */
const passwordNames = new Set();

/** @param {MutationRecord[]} changes */
function noteToggles(changes) {
  for (const { target, oldValue } of changes) if (oldValue?.toLowerCase() === "password") oncePasswords.add(target);
}

const toggles = new MutationObserver(noteToggles);
toggles.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
for (const field of document.querySelectorAll("input[type=password]")) isSecretField(field);

/** @param {Element} element */
export function isSecretField(element) {
  if (element instanceof HTMLInputElement) {
    if (element.type === "password") {
      oncePasswords.add(element);
      for (const name of [element.name, element.id]) if (name) passwordNames.add(name);
      return true;
    }
    if (NOT_TYPED.has(element.type)) return false;
    noteToggles(toggles.takeRecords());
    if (oncePasswords.has(element) || passwordNames.has(element.name) || passwordNames.has(element.id)) return true;
  } else if (!(element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement)) {
    return element instanceof HTMLElement && element.isContentEditable && drawsDots(element);
  }
  if (AUTOCOMPLETE.test(element.getAttribute("autocomplete")?.toLowerCase() ?? "") || drawsDots(element)) return true;
  if (element instanceof HTMLSelectElement) return wordsOf(element).some((words) => CARD.test(words));
  if (element instanceof HTMLTextAreaElement || element.type === "email" || element.type === "search") return false;
  return (
    wordsOf(element).some((words) => PASSWORD.test(words) || CARD.test(words) || CODE.test(words)) ||
    isCodeBox(element) ||
    hasHideToggle(element)
  );
}

/** @param {Element} element */
function drawsDots(element) {
  return !["none", ""].includes(getComputedStyle(element).getPropertyValue("-webkit-text-security"));
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function wordsOf(field) {
  const root = /** @type {Document | ShadowRoot} */ (field.getRootNode());
  const labelledBy = field.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const labels = [...(field.labels ?? []), ...labelledBy.map((id) => root.getElementById?.(id))];
  return [
    ...["name", "id", "placeholder", "aria-label", "title"].map((name) => field.getAttribute(name)),
    ...labels.map((label) => label?.textContent),
  ].map(spellOut);
}

/** Turns "cardNumber" and "card_number1" into plain words. @param {string | null | undefined} text */
function spellOut(text) {
  return (text ?? "")
    .replace(/([a-z])([A-Z\d])/g, "$1 $2")
    .replace(/[\s_.-]+/g, " ")
    .trim()
    .slice(0, 120)
    .toLowerCase();
}

/** One of a row of boxes that take a character each. @param {HTMLInputElement} field */
function isCodeBox(field) {
  if (field.maxLength !== 1) return false;
  const row = field.parentElement?.parentElement ?? field.parentElement;
  return (row?.querySelectorAll('input[maxlength="1"]').length ?? 0) >= 4;
}

/** A password that was revealed before Pillion came to the page. @param {HTMLInputElement} field */
function hasHideToggle(field) {
  const toggle = field.nextElementSibling;
  if (!toggle || toggle instanceof HTMLInputElement) return false;
  return [toggle.getAttribute("aria-label"), toggle.getAttribute("title"), toggle.textContent].some((words) =>
    HIDE_TOGGLE.test(spellOut(words)),
  );
}
