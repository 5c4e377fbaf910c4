// What the GM has touched in a record, apart from the record, which may change meanwhile.
import { changed } from "../../kit.js";

const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** The entries of `after` that differ, however deep they lie. One that is gone is null. */
export function touched(before, after) {
  const within = ([name, value]) => [
    name,
    isRecord(before[name]) && isRecord(value) ? touched(before[name], value) : value,
  ];
  const entries = Object.entries(changed(before, after)).map(within);
  // Two records may differ only in the order of their entries.
  return Object.fromEntries(entries.filter(([, value]) => !isRecord(value) || Object.keys(value).length));
}

/** A record with those entries. */
export function patched(record, patch) {
  const result = { ...record };
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) delete result[name];
    else result[name] = isRecord(value) ? patched(record?.[name], value) : value;
  }
  return result;
}
