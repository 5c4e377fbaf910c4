// What the site asks of the browser, and tells the player about: working offline, updates, installing, and storage.
import { prefer, preference, shared } from "../shell/base/shared.js";

const CHECK_EVERY = 3_600_000;

export const notices = shared({});

export function notify(name, notice) {
  if (notice || notices.value[name]) notices.set({ ...notices.value, [name]: notice });
}

const sayOffline = (id, tone, more) =>
  notify("offline", { id: `web-site.${id}`, tone, places: ["home", "foot"], ...more });

if (!navigator.serviceWorker) sayOffline("online_only", "warning");
else if (navigator.serviceWorker.controller) sayOffline("ready", "good");
else sayOffline("preparing", "info");

/** A new version waits until every tab is closed, or the player asks for it from the home page of the only one. */
function offerUpdate(waiting) {
  const offer = (id) => notify("update", { id, tone: "info", places: ["home"], action: "web-site.update.now", act });
  function act() {
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    navigator.serviceWorker.onmessage = () => offer("web-site.update.other_tabs");
    waiting.postMessage("take over");
  }
  offer("web-site.update");
}

/** Has the service worker download the whole site, and any new version of it. */
export async function goOffline(root) {
  if (!navigator.serviceWorker) return;
  const failed = () => {
    if (!navigator.serviceWorker.controller) {
      sayOffline("not_ready", "warning", { action: "web-site.try_again", act: () => goOffline(root) });
    }
  };
  if (!navigator.serviceWorker.controller) sayOffline("preparing", "info");
  const registration = await navigator.serviceWorker.register(`${root}service-worker.js`).catch(failed);
  if (!registration) return;
  const review = () => {
    if (registration.active) sayOffline("ready", "good");
    if (registration.active && registration.waiting) offerUpdate(registration.waiting);
  };
  const follow = () => {
    registration.installing?.addEventListener("statechange", ({ target }) => {
      if (target.state === "redundant") failed();
      else if (target.state !== "activating") review();
    });
  };
  registration.onupdatefound = follow;
  follow();
  review();
  // An installed page may stay open for weeks.
  let checked = Date.now();
  document.onvisibilitychange = () => {
    if (Date.now() - checked < CHECK_EVERY) return;
    checked = Date.now();
    registration.update().catch(() => {});
  };
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  const act = () => {
    notify("install", null);
    event.prompt();
  };
  notify("install", { id: "web-site.install", tone: "info", places: ["foot"], action: "web-site.install.now", act });
});

notify("table", { id: "web-site.one_phone", tone: "info", places: ["games", "menu"] });

function sayStorage(lasting) {
  const [id, tone] = lasting ? ["web-site.storage.lasting", "info"] : ["web-site.storage.fragile", "warning"];
  notify("storage", { id, tone, places: ["games", "menu"] });
  const act = () => {
    prefer("warned", "yes");
    notify("fragile", null);
  };
  const unwarned = !lasting && !preference("warned");
  notify("fragile", unwarned && { id, tone, places: ["play"], action: "web-site.understood", act });
}

sayStorage(false);
navigator.storage?.persisted?.().then(sayStorage, () => {});

let asked = false;

/** Asks the browser never to clear the games by itself. Some ask the player in turn, so it waits until there is one. */
export function keepGames() {
  if (asked) return;
  asked = true;
  navigator.storage?.persist?.().then(sayStorage, () => {});
}
