import { html, useContext, useState } from "../base/preact.js";
import { t } from "../base/words.js";
import { Working } from "../rulings/ruling.js";
import { Button } from "./controls.js";
import { CloseContext, Problem } from "./layout.js";
import { useProblems } from "./problems.js";
import { heldUp } from "./typing.js";

/**
 * Fields and the button that sends them. It closes its dialog once `onSubmit` succeeds, and otherwise says why not.
 * `onSubmit` fails by throwing, or by resolving to null or to an illegal answer, as `game.act` does.
 */
export function Form({ onSubmit, onDone, submit = t("web.save"), disabled, children }) {
  const close = useContext(CloseContext);
  const [{ busy, error, answer }, setOutcome] = useState({});
  const [latest] = useProblems();
  const send = async (event) => {
    event.preventDefault();
    if (busy || disabled || heldUp(event.target)) return;
    setOutcome({ busy: true });
    try {
      const answer = await onSubmit();
      setOutcome({ answer });
      if (answer !== null && answer?.legal !== false) (onDone ?? close)?.(answer);
    } catch (error) {
      setOutcome({ error });
    }
  };
  return html`<form class="stack" novalidate aria-busy=${busy} onSubmit=${send}>
    ${children}
    <${Problem} error=${error} />
    ${answer === null && html`<${Problem} error=${latest} repeated />`}
    ${answer?.legal === false && html`<${Working} answer=${answer} />`}
    ${submit && html`<${Button} kind="primary" type="submit" disabled=${disabled}>${submit}<//>`}
  </form>`;
}
