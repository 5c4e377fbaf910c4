// The tour of test_other_browsers.py. The test adds it to the page, as a module of the shell.
import { longCalls, request, stopLongCalls } from "./shell/calls/api.js";
import { questions, heavy } from "./tour-questions.js";

const told = JSON.parse(sessionStorage.told ?? '{"errors": [], "games": [], "answers": []}');
const find = (selector) => document.querySelector(selector);
const tell = (what) => fetch("told", { method: "POST", body: JSON.stringify(what) });
addEventListener("error", ({ message }) => told.errors.push(message));
console.error = (message) => told.errors.push(String(message));

async function until(test) {
  const last = Date.now() + 100_000;
  while (!test()) {
    if (Date.now() > last) throw new Error(`${test}: ${document.body.innerText}`);
    await new Promise((resume) => setTimeout(resume, 50));
  }
}

async function show(path, selector) {
  location.hash = `#/${path}`;
  await new Promise((resume) => addEventListener("hashchange", () => setTimeout(resume, 50), { once: true }));
  await until(() => find(selector) && !find('.loading, [aria-busy="true"]'));
  if (find('[role="alert"]')) told.errors.push(`${path}: ${find('[role="alert"]').textContent}`);
  if (document.documentElement.scrollWidth > innerWidth) told.errors.push(`${path} scrolls sideways`);
}

async function firstVisit() {
  for (const game of ["killteam", "dungeonsaga", "exo"]) await begin(game);
  await until(() => find(".notice.good"));
  // From now on the host serves nothing.
  await tell("ready");
  sessionStorage.told = JSON.stringify(told);
  location.reload();
}

async function begin(game) {
  const { setup, actions } = await request(`examples/${game}`);
  const { id } = await request("games", { body: setup });
  for (const body of actions) await request(`games/${id}/actions`, { body });
  told.games.push({ game, id, played: actions.length });
}

async function offline() {
  for (const game of ["whfb", "warpath"]) await begin(game);
  for (const each of told.games) {
    await show(each.game, ".screen");
    await show(`${each.game}/games/${each.id}`, ".frame");
    each.kept = (await request(`games/${each.id}`)).actions;
  }
  for (const question of questions) told.answers.push(await window.arbitro.ask(question));
  const asked = window.arbitro.ask(heavy).catch((error) => error.message);
  await until(() => longCalls.value.length);
  await request(`games/${told.games[0].id}/undo`, { body: {} });
  stopLongCalls();
  await tell({ ...told, stopped: await asked });
}

await until(() => find("main"))
  .then(sessionStorage.told ? offline : firstVisit)
  .catch((error) => tell({ errors: [...told.errors, String(error)] }));
