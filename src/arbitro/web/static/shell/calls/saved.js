// A saved game, kept in step with the server.

import { useEffect, useRef, useState } from "../base/preact.js";
import { useShared } from "../base/shared.js";
import { passOver, screenChanged, wouldActTwice } from "../base/taps.js";
import { spoken, t } from "../base/words.js";
import { connection, insist, pause, request } from "./api.js";
import { useFetched } from "./asking.js";
import { viewOf } from "./sitting.js";

// The server answers within five seconds even if nothing changes, so a longer silence is a lost connection.
const SILENCE = 8000;
// A tap this soon after another phone's change was meant for the screen before it.
const TAKING_IN = 700;

const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Calls `refresh` whenever the game's revision is not `seen()`, until `signal` aborts. */
async function watch(id, seen, refresh, fail, signal) {
  let wait;
  // A phone that wakes up holds a dead connection, and a hidden tab should not hold one at all.
  document.addEventListener("visibilitychange", () => wait?.abort(), { signal });
  signal.addEventListener("abort", () => wait?.abort());
  while (!signal.aborted) {
    if (document.hidden || connection.value === "offline") {
      await pause(100);
      continue;
    }
    wait = new AbortController();
    const timer = setTimeout(() => wait.abort(new DOMException("", "TimeoutError")), SILENCE);
    try {
      const after = seen();
      const { revision } = await request(`games/${id}/revision`, { query: { after }, signal: wait.signal });
      if (revision !== seen()) await refresh(revision < after);
      fail(null);
    } catch (error) {
      if (error.offline) continue;
      fail(error);
      await pause(2000);
    } finally {
      clearTimeout(timer);
    }
  }
}

/**
 * The game as the server shows it, with `act`, `undo`, `redo`, `cancel` and `rename`; `game` is null until loaded.
 * `outcome` is the last change made here: `{answer}` or `{error}`. `lost` says why the game cannot be shown.
 */
export function useSavedGame(id) {
  const lang = useShared(spoken);
  const [shown, setShown] = useState(null);
  const [lost, setLost] = useState(null);
  const [outcome, setOutcome] = useState(null);
  const [busy, setBusy] = useState(false);
  // The revision on the screen and since when, and the last one that this phone made.
  const { current: line } = useRef({});

  // Replies may cross, so an older one is dropped, unless the game's file has itself been put back to a copy.
  const show = (latest, restored) => {
    if (latest.revision < line.revision && !restored) return;
    if (latest.revision !== line.revision && line.revision !== undefined) {
      line.since = performance.now();
      screenChanged();
    }
    line.revision = latest.revision;
    setShown(latest);
  };
  useEffect(() => {
    const stop = new AbortController();
    const refresh = async (restored) => show(await request(`games/${id}`), restored);
    line.revision = undefined;
    watch(id, () => line.revision, refresh, setLost, stop.signal);
    return () => stop.abort();
  }, [id, lang]);

  async function send(path, fields, method) {
    // With its key it is applied once, and with its revision only to what the player saw, however late it arrives.
    const body = { ...fields, revision: line.revision ?? shown.revision, key: newKey() };
    const { answer, error } = await insist(`games/${id}${path}`, { method, body }).then(
      (answer) => ({ answer }),
      (error) => ({ error }),
    );
    await insist(`games/${id}`).then(show, () => {});
    line.own = answer?.revision ?? line.own;
    if (error?.field === "revision") passOver(t("web.tap.overtaken"));
    else setOutcome({ answer, error, revision: answer?.revision ?? line.revision });
    return answer ?? null;
  }
  // Its answer may name what the seat has not seen, so none of it is shown.
  async function sendAsGm(action) {
    const sent = { body: { ...action, key: newKey() }, query: { seat: null } };
    const answer = await insist(`games/${id}/actions`, sent).catch(() => null);
    await insist(`games/${id}`).then(show, () => {});
    line.own = line.revision;
    if (!answer?.legal) passOver(t("web.seats.gm_first"));
  }
  async function change(deliver, ...parts) {
    if (wouldActTwice()) return null;
    const unseen = line.revision !== line.own && performance.now() - line.since < TAKING_IN;
    if (line.busy || unseen) {
      passOver(t(line.busy ? "web.tap.sending" : "web.tap.overtaken"));
      return null;
    }
    line.busy = true;
    setBusy(true);
    const answer = await deliver(...parts);
    line.busy = false;
    setBusy(false);
    return answer;
  }

  const game = shown && {
    ...shown,
    busy,
    act: (action) => change(send, "/actions", action),
    actAsGm: viewOf(id) && ((action) => change(sendAsGm, action)),
    undo: () => change(send, "/undo"),
    redo: () => change(send, "/redo"),
    cancel: () => change(send, "/cancel"),
    rename: (name) => change(send, "", { name }, "PATCH"),
  };
  return { game, lost, outcome: outcome?.revision === shown?.revision ? outcome : null };
}

/** Like `useAnswer`, for an action in a saved game: its odds, or its answer if it takes no dice. Nothing is stored. */
export function usePreview(game, action) {
  const { data, ...rest } = useFetched(action ? `games/${game.id}/odds` : null, { body: action }, game.revision);
  return { answer: data, ...rest };
}
