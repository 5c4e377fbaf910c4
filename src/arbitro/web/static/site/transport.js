// The transport of the site, which has no server: Python runs in the browser, and the games are kept there.
import { t } from "../shell/base/words.js";
import { goOffline, keepGames, notify } from "./device.js";
import { progress, startWorkers } from "./workers.js";

export { notices } from "./device.js";
export { progress };

const LONGEST_WAIT = 5000;
const WATCHING = /^games\/[^/]+\/revision\?/;
// Each new try would cost a download or seconds of work, so it is left to the player.
const FATAL = ["not_downloaded", "not_started"];

const site = { ...JSON.parse(document.getElementById("site").textContent), root: new URL(".", location).href };
const perform = startWorkers(site);
const otherTabs = new BroadcastChannel("arbitro");
const changes = new EventTarget();
otherTabs.onmessage = () => changes.dispatchEvent(new Event("change"));
let [started, unstarted, watchedAt] = [false, null, 0];

const json = (data, status) => new Response(JSON.stringify(data), { status });

function troubled(trouble) {
  const id = `web-site.${trouble}`;
  if (FATAL.includes(trouble)) {
    if (!started) unstarted = trouble;
    notify("trouble", { id, tone: "bad", places: ["top"], action: "web.reload", act: () => location.reload() });
  }
  return json({ error: { message: t(id) } }, 503);
}

/** The file that holds a reply which never changes. The build wrote it, so the page need not wait for Python. */
function writtenReply(address) {
  const [path, query] = address.split("?");
  const { lang, errors: _, ...rest } = Object.fromEntries(new URLSearchParams(query));
  const name = [path, ...Object.values(rest)].join("/");
  return site.replies.includes(name) && `${site.root}${site.page}replies/${lang}/${name}.json`;
}

async function inPython(address, { method = "GET", body = "", ...options }) {
  if (unstarted) return troubled(unstarted);
  const bytes = new Uint8Array(await new Blob([body]).arrayBuffer());
  const playing = Date.now() - watchedAt < 2 * LONGEST_WAIT;
  const {
    reply,
    changed,
    trouble = "crashed",
  } = await perform({ method, address, body: bytes }, { ...options, playing });
  if (!reply) return troubled(trouble);
  if (changed) {
    otherTabs.postMessage(null);
    changes.dispatchEvent(new Event("change"));
    keepGames();
  }
  started = true;
  notify("trouble", null);
  const [status, type, content] = reply;
  return new Response(content, { status, headers: { "Content-Type": `${type};charset=utf-8` } });
}

/** Like the server, waits a while for a game's revision to be another. Starting Python is no lost connection. */
async function watch(address, signal) {
  watchedAt = Date.now();
  const over = new AbortController();
  const woken = new Promise((wake) => {
    changes.addEventListener("change", () => wake(true), { signal: over.signal });
    signal?.addEventListener("abort", () => wake(false), { signal: over.signal });
    setTimeout(wake, LONGEST_WAIT, false);
  });
  try {
    const reply = await inPython(address, {});
    const same =
      String((await reply.clone().json()).revision) === new URL(address, site.root).searchParams.get("after");
    return same && (await woken) ? await inPython(address, {}) : reply;
  } finally {
    over.abort();
  }
}

export async function send(address, options = {}) {
  if (address.startsWith("status?")) return json(site.status);
  if (WATCHING.test(address)) return watch(address, options.signal);
  const written = writtenReply(address);
  if (!written) return inPython(address, options);
  const reply = await fetch(written).catch(() => null);
  return reply?.ok ? reply : troubled("not_downloaded");
}

export async function locate(address, options) {
  const reply = await inPython(address, options);
  if (!reply.ok) return reply.json();
  return { url: URL.createObjectURL(await reply.blob()) };
}

// The rest of the site is downloaded only once Python has what it needs.
progress.readers.add(function loaded() {
  if (progress.value) return;
  progress.readers.delete(loaded);
  setTimeout(goOffline, 1000, site.root);
});
