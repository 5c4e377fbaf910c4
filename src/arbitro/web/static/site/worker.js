// A Web Worker with Python in it. Its first message describes the site, and each later one is a call.
import { download, unpack } from "./packs.js";
import { addGeos, startPython } from "./python.js";
import { load, store } from "./storage.js";

const OF_SAVED_GAMES = /^(games|deleted|library)\b/;
const SIGINT = 2;
const TICK = 25;

let site, pyodide, python;

/** A failure that a player can do something about, named as its message is. */
class Trouble extends Error {}

const failing = (name) => (cause) => {
  throw new Trouble(cause?.name === "QuotaExceededError" ? "storage_full" : name, { cause });
};

function fetchAll(...names) {
  const total = names.reduce((sum, name) => sum + site.packs[name].size, 0);
  let done = 0;
  const heard = (bytes) => {
    done += bytes;
    postMessage({ progress: { done, total } });
  };
  postMessage({ progress: {} });
  return names.map((name) => download(site.root, site.packs[name].path, heard).catch(failing("not_downloaded")));
}

const importText = (bytes) => import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));

async function start() {
  const [loader, glue, wasm, ...packs] = await Promise.all(fetchAll("loader", "glue", "wasm", "core", "rules"));
  // Pyodide would only log a module that the browser cannot run, and then wait for ever.
  if (!WebAssembly.validate(wasm)) throw new Trouble("not_started");
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([loader, glue].map(importText));
  // It insists on fetching two files itself. One is here already, and the other's modules are in the packs.
  const [fetchAsUsual, headers] = [fetch, { "Content-Type": "application/wasm" }];
  globalThis.fetch = async (url) => new Response(String(url).endsWith(".wasm") ? wasm : "", { headers });
  pyodide = await startPython(loadPyodide, packs, { indexURL: site.root, createPyodideModule });
  globalThis.fetch = fetchAsUsual;
  python = pyodide.pyimport("arbitro.web.site");
  python.start(Object.values(site.packs).flatMap(({ modules }) => modules));
}

async function loadPackOf(module) {
  const [name, { modules }] = Object.entries(site.packs).find(([, pack]) => pack.modules.includes(module));
  try {
    unpack(pyodide.FS, await fetchAll(name)[0]);
    if (modules.includes("geos_wasm")) await addGeos(pyodide, importText);
    python.arrived(modules);
  } finally {
    postMessage({ progress: null });
  }
}

/** Python polls this as it runs. Memory shared with the page would need headers that a plain host does not send. */
function ticker() {
  let [polls, next] = [0, 0];
  return {
    get 0() {
      polls += 1;
      if (polls % 64 || performance.now() < next) return 0;
      next = performance.now() + TICK;
      return SIGINT;
    },
    set 0(_) {},
  };
}

function run({ method, address, body, allowance }) {
  if (allowance < Infinity) pyodide.setInterruptBuffer(ticker());
  try {
    const outcome = python.run(method, address, body, allowance);
    const [reply, changed, lacks] = outcome.toJs();
    outcome.destroy();
    return { reply, changed, lacks };
  } finally {
    pyodide.setInterruptBuffer(undefined);
  }
}

/** The reply, once any change is in the browser's storage. There is none if the call outran its allowance. */
async function answer(call) {
  for (;;) {
    if (OF_SAVED_GAMES.test(call.address)) await load(pyodide.FS).catch(failing("no_storage"));
    const { reply, changed, lacks } = run(call);
    if (lacks) await loadPackOf(lacks);
    else if (!changed || (await store(pyodide.FS).catch(failing("no_storage")))) return { reply, changed };
  }
}

addEventListener("message", async ({ data }) => {
  try {
    if (site) {
      postMessage(await answer(data));
    } else {
      site = data;
      await start();
      postMessage({});
    }
  } catch (error) {
    const known = error instanceof Trouble;
    if (!known) console.error(error);
    postMessage(known ? { trouble: error.message } : { crashed: true });
  }
});
