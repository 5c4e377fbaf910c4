import { shared } from "../base/shared.js";
import { language, t } from "../base/words.js";
import { viewOf } from "./sitting.js";
import { locate, progress, send } from "./transport.js";

export { notices, progress } from "./transport.js";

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

function addressOf(path, query) {
  const [first, id] = path.split("/");
  const seat = first === "games" ? viewOf(id) : undefined;
  const given = Object.entries({ lang: language(), errors: "players", seat, ...query }).filter(
    ([, value]) => value != null,
  );
  return `${path}?${new URLSearchParams(given)}`;
}

// These may take long, and can be stopped at any moment with no harm done.
const MAY_BE_LONG = /^(ask|armies.*|games\/import|games\/[^/]+\/(odds|export|report))$/;
const LONG = 2000;

/** How to stop each call that has been worked on for a while. */
export const longCalls = shared([]);

export function stopLongCalls() {
  for (const stop of longCalls.value) stop.abort("stopped");
}

/** What `carry` makes of a call's options, with a signal that the player can also abort if the call is a long one. */
async function stoppable(path, signal, carry) {
  if (!MAY_BE_LONG.test(path)) return carry({ signal });
  const stop = new AbortController();
  const follow = () => stop.abort(signal.reason);
  if (signal?.aborted) follow();
  signal?.addEventListener("abort", follow);
  const timer = setInterval(() => {
    if (!progress.value && !longCalls.value.includes(stop)) longCalls.set([...longCalls.value, stop]);
  }, LONG);
  try {
    return await carry({ signal: stop.signal, mayBeLong: true });
  } catch (error) {
    throw stop.signal.reason === "stopped" ? new Refused({ message: t("web.stopped") }) : error;
  } finally {
    clearInterval(timer);
    signal?.removeEventListener("abort", follow);
    if (longCalls.value.includes(stop)) longCalls.set(longCalls.value.filter((each) => each !== stop));
  }
}

/** Calls the API. `body` is plain data or a file. Throws `Refused`. */
export async function request(path, { body, method = body === undefined ? "GET" : "POST", query, signal } = {}) {
  const sent = { method, body: body instanceof Blob ? body : JSON.stringify(body) };
  let response, data;
  try {
    data = await stoppable(path, signal, async (options) => {
      response = await send(addressOf(path, query), { ...sent, ...options });
      return response.json();
    });
  } catch (error) {
    if (error instanceof Refused) throw error;
    if (!signal?.aborted || signal.reason.name === "TimeoutError") connection.set("offline");
    throw new Refused({ message: t("web.unreachable") }, true);
  }
  connection.set(response.status === 401 ? "locked" : "online");
  if (data.error) throw new Refused({ ...data.error, sent: body });
  return data;
}

/** A URL at which the browser can open a reply that is a file. Throws `Refused`. */
export async function fileAt(path, query) {
  const { url, error } = await stoppable(path, undefined, (options) => locate(addressOf(path, query), options));
  if (error) throw new Refused(error);
  return url;
}

/** The answer to a question, or its `{error}`, as the HTTP API gives them. */
export async function askAsProgram(question) {
  const carry = (options) =>
    send(addressOf("ask", { errors: null }), { method: "POST", body: JSON.stringify(question), ...options });
  return (await stoppable("ask", undefined, carry)).json();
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
