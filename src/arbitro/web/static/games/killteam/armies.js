// The army files that models come from.
import { FileDrop, html, Notice, Problem, t, uploadArmies, useRef, useState } from "../../kit.js";
import { say } from "./profiles.js";

/**
 * Reads rosters, or a catalogue, for the team `at`. `onArmies` gets them, whether they complete an earlier one, and
 * with `packed` the files of each.
 */
export function ArmyDrop({ at, packed, onArmies }) {
  const [{ busy, error, notes }, setOutcome] = useState({});
  // The other team may change while this file is on its way.
  const latest = useRef(onArmies);
  latest.current = onArmies;
  const read = async (picked) => {
    setOutcome({ busy: true });
    try {
      const { army, others, completes, notes, files } = await uploadArmies("killteam", at, picked, packed);
      latest.current([army, ...others], completes, files);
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
