import { unfold } from "./shell/base/address.js";
import { html, render } from "./shell/base/preact.js";
import { loadWords } from "./shell/base/words.js";
import { askAsProgram, request } from "./shell/calls/api.js";
import { invited } from "./shell/calls/sitting.js";
import { App } from "./shell/pages/app.js";

const loading = Promise.all([request("status"), loadWords("web"), unfold()]);
window.arbitro = { ask: (question) => loading.then(() => askAsProgram(question)) };

const [{ games, screens, seat }] = await loading;
invited.set(seat ?? null);
render(html`<${App} games=${games} screens=${screens} />`, document.getElementById("app"));
