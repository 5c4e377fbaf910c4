// The way to Python, through `arbitro serve`. The site's build puts site/transport.js in this module's place.
import { shared } from "../base/shared.js";

/** Null, or while Python is loading `{}`, with the bytes `done` of a `total` if it is downloading. */
export const progress = shared(null);

/** What the player should know, by name: `{id, tone, places}`, and for a button its `action` and `act`. */
export const notices = shared({});

/** The response to a call. It throws if there is none. */
export function send(address, { method, body, signal } = {}) {
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  // A half-typed field is no failure of the page, so the browser is not to log it as one.
  const headers = { "Content-Type": type, "Arbitro-Errors": "200" };
  return fetch(`/api/v1/${address}`, { method, body, signal, headers });
}

/** `{url}`, at which the browser can open a reply that is a file, or `{error}`. */
export const locate = async (address) => ({ url: `/api/v1/${address}` });
