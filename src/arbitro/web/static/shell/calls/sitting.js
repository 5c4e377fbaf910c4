// Whose eyes this browser looks through.
import { prefer, preference, shared } from "../base/shared.js";

/** On a phone that came in by a seat's link, its `game` and `id`. The server keeps it to them. */
export const invited = shared(null);

/** On the GM's device, the seat whose view each game is in, by the game's id. It outlasts a reload. */
export const views = shared(JSON.parse(preference("views") ?? "{}"));

export function sitAt(id, seat) {
  views.set({ ...views.value, [id]: seat ?? undefined });
  prefer("views", JSON.stringify(views.value));
  scrollTo(0, 0);
}

export const viewOf = (id) => (invited.value || !Object.hasOwn(views.value, id) ? undefined : views.value[id]);
