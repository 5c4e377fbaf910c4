// Work in progress, which this browser keeps for each page.
import { useCallback, useState } from "./preact.js";
import { prefer, preference, shared, useShared } from "./shared.js";

const pages = new Map();
export const thisPage = () => location.hash.replace(/^#\/?/, "").split("?")[0];

function draftsOf(page) {
  if (!pages.has(page)) pages.set(page, shared(JSON.parse(preference(`drafts.${page}`) ?? "{}")));
  return pages.get(page);
}

function keep(page, drafts) {
  prefer(`drafts.${page}`, JSON.stringify(drafts));
  draftsOf(page).set(drafts);
}

export const dropDrafts = (page = thisPage()) => keep(page, {});

/** Like `useState`, but kept under `name` until set to undefined. Plain JSON only. */
export function useDraft(name, initial) {
  const [page] = useState(thisPage);
  const [first] = useState(initial);
  const read = (drafts) => (drafts[name] === undefined ? first : drafts[name]);
  const set = useCallback(
    (next) => {
      const drafts = draftsOf(page).value;
      keep(page, { ...drafts, [name]: typeof next === "function" ? next(read(drafts)) : next });
    },
    [name],
  );
  return [read(useShared(draftsOf(page))), set];
}

export const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

/** The fields of `after` that differ from `before`. One that was cleared is null. */
export function changed(before, after) {
  const names = Object.keys({ ...before, ...after }).filter((name) => !same(before[name], after[name]));
  return Object.fromEntries(names.map((name) => [name, after[name] ?? null]));
}
