// A saved game's files, and its hold on the screen.

import { useEffect } from "../base/preact.js";
import { fileAt } from "../calls/api.js";

const TIME_TO_SAVE = 300_000;

function download(href, name) {
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE);
}

export const exportGame = async (id) => download(await fileAt(`games/${id}/export`), `${id}.json`);

export async function openReport(id) {
  const url = await fileAt(`games/${id}/report`);
  // A browser refuses a new tab that comes long after the tap.
  if (!open(url)) download(url, `${id}.html`);
}

/** Keeps the screen on, where the browser allows it. It lets go by itself whenever the page is hidden. */
export function useWakefulness() {
  useEffect(() => {
    let lock;
    const hold = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => {});
    };
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      lock?.then((held) => held?.release());
    };
  }, []);
}
