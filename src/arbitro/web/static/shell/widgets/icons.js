import { html } from "../base/preact.js";

// Strokes on a 24 by 24 grid.
const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 010 12h-3",
  redo: "M15 14l5-5-5-5M20 9H10a6 6 0 000 12h3",
  erase: "M9 5h11v14H9l-6-7zM12 9l5 6M17 9l-5 6",
  trash: "M4 7h16M10 11v6M14 11v6M6 7l1 13h10l1-13M9 7V4h6v3",
  ruler: "M3 16L16 3l5 5L8 21zM7 12l2 2M10 9l2 2M13 6l2 2",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  link: "M10 14a4 4 0 006 0l3-3a4 4 0 00-6-6l-1 1M14 10a4 4 0 00-6 0l-3 3a4 4 0 006 6l1-1",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  download: "M12 4v12M7 11l5 5 5-5M4 16v4h16v-4",
  swap: "M7 4L3 8l4 4M3 8h15M17 12l4 4-4 4M21 16H6",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  more: "M5 11a1 1 0 100 2 1 1 0 000-2zM12 11a1 1 0 100 2 1 1 0 000-2zM19 11a1 1 0 100 2 1 1 0 000-2z",
  dice: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  play: "M8 5l11 7-11 7z",
  book: "M12 6c-2-2-5-2-9-2v14c4 0 7 0 9 2 2-2 5-2 9-2V4c-4 0-7 0-9 2v14",
  people: "M9 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2 20a7 6 0 0114 0M16 4.2a3.5 3.5 0 010 6.6M18 14.6c2.4 1 4 3 4 5.4",
  flag: "M5 21V4h13l-3 4 3 4H5",
  star: "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.4L12 17l-5.6 3.3 1.4-6.4L3 9.6 9.3 9z",
  warning: "M12 4l10 17H2zM12 10v5M12 18h.1",
  info: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 11v6M12 7.5h.1",
  forbidden: "M12 3a9 9 0 100 18 9 9 0 000-18zM6 6l12 12",
  sun: "M12 8a4 4 0 100 8 4 4 0 000-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
  moon: "M20 14A8.5 8.5 0 1110 4a7 7 0 0010 10z",
  killteam: "M12 5a7 7 0 100 14 7 7 0 000-14zM12 2v6M12 16v6M2 12h6M16 12h6M12 12h.1",
  dungeonsaga: "M5 21V10a7 7 0 0114 0v11M3 21h18M9.5 4v17M14.5 4v17M5 11h14M5 16h14",
  whfb: "M4 4h16v8c0 5-4 8-8 10-4-2-8-5-8-10zM4 14l8-6 8 6",
  warpath: "M5 16a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM8 18.5h7a3.3 3.3 0 000-6.5H9a3 3 0 010-6h11M17 3l3 3-3 3",
  exo: "M12 5.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM5.6 12.5C2 15.5 1 18 3 18.5s7-1.5 11-4 9-7 7.5-8.5c-.6-.6-2.5-.3-5 .9",
};

/** A decoration: whatever it stands for is also said in words beside it. */
export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name] ?? PATHS.dice} /></svg>`;
}
