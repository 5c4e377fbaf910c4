import { unfold } from "./shell/address.js";
import { askAsProgram, request } from "./shell/api.js";
import { App } from "./shell/app.js";
import { html, render } from "./shell/preact.js";
import { invited } from "./shell/sitting.js";
import { loadWords } from "./shell/words.js";

const loading = Promise.all([request("status"), loadWords("web"), unfold()]);
window.arbitro = { ask: (question) => loading.then(() => askAsProgram(question)) };

const [{ games, screens, seat }] = await loading;
invited.set(seat ?? null);
render(html`<${App} games=${games} screens=${screens} />`, document.getElementById("app"));
