// The address is `#/GAME/PAGE/ITEM?q=STATE`. STATE holds what the player has entered, so a link reproduces it.
// A short link has it compressed, as `?z=`.

import { finishTyping } from "../widgets/typing.js";
import { dropDrafts, thisPage } from "./drafts.js";
import { useCallback, useState } from "./preact.js";
import { prefer, preference, shared, useShared } from "./shared.js";

const SHORT = 400;

// A reload takes the address as it was, which may lack the last thing entered, so the tab keeps that too.
const left = JSON.parse(preference("left", "sessionStorage") ?? "{}");
const remembered = new Map(left.pages);
const entered = shared({});
let visits = 0;
let writing;

function toText(bytes) {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

const toBytes = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
const encode = (state) => toText(new TextEncoder().encode(JSON.stringify(state)));
const decode = (text) => ({ ...JSON.parse(new TextDecoder().decode(toBytes(text))) });

async function through(filter, text) {
  const filtered = new Response(new Blob([toBytes(text)]).stream().pipeThrough(filter));
  return toText(new Uint8Array(await filtered.arrayBuffer()));
}

/** Turns a short link into the long one. A damaged one gets a state that cannot be read. */
export async function unfold() {
  const [page, short] = location.hash.split("?z=");
  if (short === undefined) return;
  const state = await through(new DecompressionStream("deflate"), short).catch(() => "!");
  location.replace(`${page}?q=${state}`);
}

function arrive() {
  clearTimeout(writing);
  const [path, state] = location.hash
    .replace(/^#\/?/, "")
    .replace(/\?z=.*/, "")
    .split("?q=");
  const [game = "", page = "", item = ""] = path.split("/");
  let damaged = false;
  const reloaded = visits === 0 && left.hash === location.hash;
  try {
    entered.value = state && !reloaded ? decode(state) : (remembered.get(path) ?? {});
  } catch {
    entered.value = {};
    damaged = true;
  }
  remembered.set(path, entered.value);
  visits += 1;
  return { path, game, page, item, damaged, visit: visits };
}

export const route = shared(arrive());

addEventListener("pagehide", () => {
  prefer("left", JSON.stringify({ hash: location.hash, pages: [...remembered] }), "sessionStorage");
});

addEventListener("hashchange", () => {
  if (location.hash.includes("?z=")) {
    unfold();
    return;
  }
  finishTyping();
  route.set(arrive());
  write();
  scrollTo(0, 0);
});

export function go(path) {
  location.hash = `#/${path}`;
}

/** The link that reproduces the page as it is now. */
export function link() {
  const state = Object.keys(entered.value).length ? `?q=${encode(entered.value)}` : "";
  return `${location.origin}${location.pathname}#/${route.value.path}${state}`;
}

/** The same, compressed if that makes its QR code easier to scan. */
export async function shortLink() {
  const [page, state = ""] = link().split("?q=");
  return state.length < SHORT ? link() : `${page}?z=${await through(new CompressionStream("deflate"), state)}`;
}

function write() {
  // The player may have just followed a link that the page has not yet heard of.
  if (thisPage() !== route.value.path) return;
  // The table's key stays in the address, for when one browser hands the page over to another.
  history.replaceState(null, "", link().replace("#", `${location.search}#`));
}

function enter(state) {
  remembered.set(route.value.path, state);
  entered.set(state);
  // Safari stops a page that rewrites its address more than a few times a second.
  clearTimeout(writing);
  writing = setTimeout(write, 300);
}

/** Forgets all that was entered on this page. */
export function startAgain() {
  dropDrafts();
  enter({});
  write();
  route.set(arrive());
}

/** Like `useState`, but kept in the page's link under `name`. Components that use one name share its value. */
export function useLinked(name, initial) {
  const [first] = useState(initial);
  const read = (state) => (Object.hasOwn(state, name) ? state[name] : first);
  const set = useCallback(
    (next) => enter({ ...entered.value, [name]: typeof next === "function" ? next(read(entered.value)) : next }),
    [name],
  );
  return [read(useShared(entered)), set];
}
