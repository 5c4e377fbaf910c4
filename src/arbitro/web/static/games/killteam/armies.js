// The army files that models come from.
import { FileDrop, html, Notice, Problem, request, t, useRef, useState } from "../../kit.js";
import { say } from "./profiles.js";

// So many files of this size leave room in an upload for new ones.
const MOST_EARLIER = 6;
const LARGEST_KEPT = 2_000_000;
// The files last dropped on each team, which a catalogue's other files may yet complete.
const dropped = new Map();

const asBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(t("rulings.file_forbidden")));
    reader.readAsDataURL(file);
  });

/** Reads rosters, or a catalogue, for the team `at`. `onArmies` gets them, and whether they complete an earlier one. */
export function ArmyDrop({ at, onArmies }) {
  const [{ busy, error, notes }, setOutcome] = useState({});
  // The other team may change while this file is on its way.
  const latest = useRef(onArmies);
  latest.current = onArmies;
  const read = async (picked) => {
    setOutcome({ busy: true });
    try {
      const files = await Promise.all(picked.map(async (file) => ({ name: file.name, content: await asBase64(file) })));
      const earlier = dropped.get(at) ?? [];
      const small = files.filter((_, place) => picked[place].size <= LARGEST_KEPT);
      dropped.set(at, [...small, ...earlier].slice(0, MOST_EARLIER));
      const { army, others, completes, notes } = await request("armies", { body: { files, earlier } });
      if (!army.catalogue) dropped.delete(at);
      latest.current([army, ...others], completes);
      setOutcome({ notes });
    } catch (failure) {
      setOutcome({ error: failure });
    }
  };
  return html`<div class="stack" aria-busy=${busy}>
    <${FileDrop} multiple label=${busy ? t("web.loading") : say("drop")} hint=${say("drop_hint")} onFiles=${read} />
    <${Problem} error=${error} />
    ${notes?.length > 0 && html`<${Notice} tone="warning">${notes.slice(0, 3).map((note) => html`<p>${note}</p>`)}<//>`}
  </div>`;
}
