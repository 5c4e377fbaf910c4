// Everything that a player reads comes from Python's catalogues.

import { send } from "../calls/transport.js";
import { createContext } from "./preact.js";
import { prefer, preference, shared } from "./shared.js";

const wanted = preference("lang") ?? navigator.language;
export const spoken = shared(wanted.toLowerCase().startsWith("es") ? "es" : "en");
export const language = () => spoken.value;

/** The game on show: its name, its rules, and its screen's module. */
export const GameContext = createContext(null);

const messages = { es: {}, en: {} };
const loaded = { es: new Set(), en: new Set() };

/** Loads the shell's messages (`web`) or a game's. */
export async function loadWords(part, lang = language()) {
  if (loaded[lang].has(part)) return;
  const response = await send(`messages/${part}?lang=${lang}`);
  if (!response.ok) throw new Error(`messages: ${response.status}`);
  Object.assign(messages[lang], await response.json());
  loaded[lang].add(part);
}

export async function speak(lang) {
  await Promise.all([...loaded[language()]].map((part) => loadWords(part, lang)));
  prefer("lang", lang);
  spoken.set(lang);
}

export const has = (id) => Object.hasOwn(messages[language()], id);

/** A message with its blanks filled. `count` picks the plural form. */
export function t(id, values = {}) {
  if (!has(id)) {
    console.error(`No such message: ${id}`);
    return id;
  }
  const forms = messages[language()][id];
  const template = Array.isArray(forms) ? forms[values.count === 1 ? 0 : 1] : forms;
  return template.replace(/\{\{|\}\}|\{(\w+)\}/g, (brace, name) => (name ? spell(values[name]) : brace[0]));
}

function spell(value) {
  if (typeof value === "number") return number(value);
  if (typeof value === "boolean") return t(value ? "rulings.yes" : "rulings.no");
  return Array.isArray(value) ? value.map(spell).join(separator(value)) : String(value ?? "?");
}

// A decimal comma would be lost among a list's commas.
const separator = (list) => (language() === "es" && list.flat().some((each) => each % 1) ? "; " : ", ");

/** 22.5 as `22.5` or `22,5`, with no trailing zeros. */
export function number(value, places = 2) {
  const digits = String(Number(value.toFixed(places)) + 0).replace("-", "−");
  return language() === "es" ? digits.replace(".", ",") : digits;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A result's field, as its game words it. */
export const fieldName = (game, field) => (has(`${game}.field.${field}`) ? t(`${game}.field.${field}`) : field);

/** The words for a field on the screen, if any catalogue has them. */
export function knownLabel(game, name, kind = "field") {
  const ids = [`web-${game}.${kind}.${name}`, `${game}.${kind}.${name}`, `web-${game}.${name}`, `web.${kind}.${name}`];
  // A message with blanks is no label.
  const id = ids.find((each) => has(each) && !String(messages[language()][each]).includes("{"));
  return id && capital(t(id));
}

/** The same, or else its own name. */
export const labelOf = (game, name, kind) => knownLabel(game, name, kind) ?? capital(name.replaceAll("_", " "));

/** Any value of a result, or any key of its odds, as its game words it. */
export function valueName(game, value) {
  if (value === null || value === "null" || value === "" || value?.length === 0) return "–";
  if (value === "true" || value === "false") return spell(value === "true");
  if (Array.isArray(value)) {
    const worded = value.map((each) => (Array.isArray(each) ? `(${valueName(game, each)})` : valueName(game, each)));
    return worded.join(separator(value));
  }
  if (typeof value === "object") {
    return Object.entries(value)
      .map(([field, each]) => `${fieldName(game, field)} ${valueName(game, each)}`)
      .join(", ");
  }
  if (typeof value !== "string") return spell(value);
  const ids = value.split("+").map((part) => `${game}.value.${part}`);
  return ids.every(has) ? ids.map((id) => t(id)).join(" + ") : value;
}
