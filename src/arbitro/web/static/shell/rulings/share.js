// Handing a quick ruling to another phone.
import { link, shortLink } from "../base/address.js";
import { html, useEffect, useState } from "../base/preact.js";
import { t } from "../base/words.js";
import { useFetched } from "../calls/asking.js";
import { Button, TextField } from "../widgets/controls.js";
import { Dialog } from "../widgets/layout.js";

function Code({ text }) {
  const { data, error } = useFetched(text ? "qr" : null, { body: { text } });
  if (error) return html`<p class="muted">${error.message}</p>`;
  return html`<div class="qr">${data && html`<img src=${data.picture} alt=${t("web.share.qr")} />`}</div>`;
}

/** A link, with the QR `code` for it once that is known, and the buttons that copy and send it. */
export function Handover({ url, code }) {
  const [copied, setCopied] = useState(false);
  const copy = async ({ target }) => {
    target.closest(".row").parentElement.querySelector("input").select();
    // Over plain HTTP a phone has no clipboard API, only the older command.
    await (navigator.clipboard?.writeText(url) ?? Promise.reject()).catch(() => document.execCommand("copy"));
    setCopied(true);
  };
  // Closing the system's sheet counts as a failure.
  const send = () => navigator.share({ title: document.title, url }).catch(() => {});
  return html`<${Code} text=${code} />
    <${TextField} label=${t("web.share.link")} value=${url} readonly />
    <div class="row fill">
      <${Button} kind="primary" icon=${copied ? "check" : "link"} onClick=${copy}>
        ${t(copied ? "web.share.copied" : "web.share.copy")}
      <//>
      ${navigator.share && html`<${Button} icon="upload" onClick=${send}>${t("web.share.send")}<//>`}
    </div>`;
}

export function Share({ onClose }) {
  const [short, setShort] = useState(null);
  useEffect(() => {
    shortLink().then(setShort);
  }, []);
  return html`<${Dialog} light title=${t("web.share")} onClose=${onClose}>
    <p>${t("web.share.about")}</p>
    <${Handover} url=${short ?? link()} code=${short} />
  <//>`;
}
