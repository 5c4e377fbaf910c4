import { request } from "./shell/api.js";
import { App } from "./shell/app.js";
import { html, render } from "./shell/preact.js";
import { loadWords } from "./shell/words.js";

const [{ games, screens }] = await Promise.all([request("status"), loadWords("web")]);
render(html`<${App} games=${games} screens=${screens} />`, document.getElementById("app"));
