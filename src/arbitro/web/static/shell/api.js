import { shared } from "./shared.js";
import { language, t } from "./words.js";

/** `online`, `offline`, or `locked` when the server wants a key that this browser lacks. */
export const connection = shared("online");

/** What the server refused, in its own words, or that it could not be reached (`offline`). */
class Refused extends Error {
  constructor({ field = "", message, sent }, offline = false) {
    super(message);
    this.field = field;
    this.sent = sent;
    this.offline = offline;
  }
}

export function apiUrl(path, query = {}) {
  const given = Object.entries({ ...query, lang: language(), errors: "players" }).filter(([, value]) => value != null);
  return `/api/v1/${path}?${new URLSearchParams(given)}`;
}

/** Calls the API. `body` is plain data or a file. Throws `Refused`. */
export async function request(path, { body, method = body === undefined ? "GET" : "POST", query, signal } = {}) {
  const isFile = body instanceof Blob;
  let response, data;
  try {
    response = await fetch(apiUrl(path, query), {
      method,
      signal,
      body: isFile ? body : JSON.stringify(body),
      // A half-typed field is no failure of the page, so the browser is not to log it as one.
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json", "Arbitro-Errors": "200" },
    });
    data = await response.json();
  } catch {
    if (!signal?.aborted || signal.reason.name === "TimeoutError") connection.set("offline");
    throw new Refused({ message: t("web.unreachable") }, true);
  }
  connection.set(response.status === 401 ? "locked" : "online");
  if (data.error) throw new Refused({ ...data.error, sent: body });
  return data;
}

export const ask = (question, signal) => request("ask", { body: question, signal });

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

const LONGEST_JOB = 70_000;
const MOST_TRIES = 5;

/** A request that is safe to repeat, sent again each time that the connection comes back. */
export async function insist(path, options, tries = MOST_TRIES) {
  const stop = new AbortController();
  // A request on a connection that has died may hang for minutes.
  const giveUp = () => connection.value === "offline" && stop.abort();
  const timer = setTimeout(() => stop.abort(), LONGEST_JOB);
  connection.readers.add(giveUp);
  try {
    return await request(path, { ...options, signal: stop.signal });
  } catch (error) {
    if (!error.offline || tries === 1) throw error;
  } finally {
    clearTimeout(timer);
    connection.readers.delete(giveUp);
  }
  while (connection.value === "offline") await pause(100);
  return insist(path, options, tries - 1);
}

let searching = false;

async function reconnect() {
  if (searching) return;
  searching = true;
  while (connection.value === "offline") {
    await pause(700);
    await request("status", { signal: AbortSignal.timeout(3000) }).catch(() => {});
  }
  searching = false;
}

connection.readers.add(reconnect);
addEventListener("offline", () => request("status", { signal: AbortSignal.timeout(1000) }).catch(() => {}));
