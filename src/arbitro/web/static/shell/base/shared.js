import { useLayoutEffect, useState } from "./preact.js";

/** A value that lives outside the components. Those that read it with `useShared` follow its changes. */
export function shared(initial) {
  const cell = {
    value: initial,
    readers: new Set(),
    set(value) {
      if (value === cell.value) return;
      cell.value = value;
      for (const reader of cell.readers) reader(() => value);
    },
  };
  return cell;
}

export function useShared(cell) {
  const [, follow] = useState(cell.value);
  useLayoutEffect(() => {
    cell.readers.add(follow);
    return () => cell.readers.delete(follow);
  }, [cell]);
  return cell.value;
}

// A browser may refuse storage; the preference then lasts as long as the page.
export function preference(name, storage = "localStorage") {
  try {
    return window[storage].getItem(`arbitro.${name}`);
  } catch {
    return null;
  }
}

export function prefer(name, value, storage = "localStorage") {
  try {
    window[storage].setItem(`arbitro.${name}`, value);
  } catch {}
}
