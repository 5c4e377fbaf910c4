import { useLinked } from "../base/address.js";
import { useEffect, useRef, useState } from "../base/preact.js";
import { useShared } from "../base/shared.js";
import { spoken } from "../base/words.js";
import { ask, connection, request } from "./api.js";

// A request that is no longer wanted gets this long to finish before the newest one takes its place.
const PATIENCE = 600;

/**
 * The server's reply to a request that may change at every render; none while `path` is null.
 * One request is in flight at a time, so a drag cannot flood the server. The last reply stays while `busy`.
 */
export function useFetched(path, options = {}, version = 0) {
  const lang = useShared(spoken);
  const wanted = path && JSON.stringify([path, options, lang, version]);
  const online = useShared(connection) === "online";
  const [reply, setReply] = useState({});
  const flight = useRef(null);
  const stale = reply.to !== wanted || (online && reply.error?.offline);

  useEffect(() => {
    if (flight.current) {
      if (flight.current.to === wanted) return undefined;
      const { stop, since } = flight.current;
      const timer = setTimeout(() => stop.abort(), since + PATIENCE - Date.now());
      return () => clearTimeout(timer);
    }
    if (!wanted || !stale) return undefined;
    const stop = new AbortController();
    flight.current = { to: wanted, stop, since: Date.now() };
    const land = (outcome) => {
      flight.current = null;
      setReply((last) => (stop.signal.aborted ? { ...last } : { to: wanted, asked: options.body, ...outcome }));
    };
    request(path, { ...options, signal: stop.signal }).then(
      (data) => land({ data }),
      (error) => land({ error }),
    );
    return undefined;
  }, [wanted, reply, online]);
  useEffect(() => () => flight.current?.stop.abort(), []);

  return wanted ? { data: reply.data, error: reply.error, asked: reply.asked, busy: Boolean(stale) } : { busy: false };
}

/** The answer to a question, asked again whenever it changes. `asked` is the question that `answer` belongs to. */
export function useAnswer(question) {
  const { data, ...rest } = useFetched(question ? "ask" : null, { body: question });
  return { answer: data, ...rest };
}

/** A question or an action, continued by more `dice`, more `choices` or a `seed`. */
export function withMore(question, { dice, choices, ...rest }) {
  const joined = (first = {}, second = {}) =>
    Object.fromEntries(
      Object.keys({ ...first, ...second }).map((name) => [name, [...(first[name] ?? []), ...(second[name] ?? [])]]),
    );
  return {
    ...question,
    ...rest,
    ...(dice && { dice: joined(question.dice, dice) }),
    ...(choices && { choices: joined(question.choices, choices) }),
  };
}

export function fingerprint(data) {
  let hash = 0;
  for (const character of JSON.stringify(data)) hash = (Math.imul(hash, 31) + character.codePointAt(0)) | 0;
  return hash;
}

/** A need in no language. With `anyFace`, only what must stay the same for the faces thrown to be of use. */
export function meaningOf(needs, anyFace) {
  if (!needs) return null;
  const { roll, handful, sides, choice, options, otherwise } = needs;
  const asked = [roll, handful, sides, choice, options?.map(({ value }) => value), otherwise?.choices];
  const judged = anyFace ? [] : [needs.need, needs.outcomes?.map(({ dice }) => dice) ?? needs.counts?.length];
  return [asked, judged, meaningOf(otherwise?.needs, anyFace)];
}

/** What a move answered, as `[exactly, loosely]`. An outcome that was told fits no roll that is judged otherwise. */
function marksOf(needs, move) {
  const told = JSON.stringify(move.dice ?? {}).includes("~");
  return [false, !told].map((anyFace) => fingerprint(meaningOf(needs, anyFace)));
}

/** The marks, under another question, of as many of the kept moves as fit it. */
async function refit(question, { moves, marks = [] }, signal) {
  const found = [];
  for (const [at, move] of moves.entries()) {
    const { needs } = await ask(moves.slice(0, at).reduce(withMore, question), signal).catch(() => ({}));
    const mark = marksOf(needs, move);
    if (!needs || mark[1] !== marks[at]?.[1]) break;
    found.push(mark);
  }
  return found;
}

/** The kept moves that hold for `question`, and those that would fit if the player said so. Null until it is known. */
function useKeptMoves(question, kept) {
  const about = fingerprint(question ?? null);
  const online = useShared(connection) === "online";
  const [checked, setChecked] = useState({});
  const doubted = Boolean(question && kept?.moves.length && kept.about !== about);
  useEffect(() => {
    if (!doubted || !online) return undefined;
    const stop = new AbortController();
    refit(question, kept, stop.signal).then((marks) => stop.signal.aborted || setChecked({ about, kept, marks }));
    return () => stop.abort();
  }, [about, kept, online]);
  const first = (count, marks = []) => ({
    about,
    moves: kept?.moves.slice(0, count) ?? [],
    marks: marks.slice(0, count),
  });
  if (!doubted) return { held: first(Infinity, kept?.marks) };
  if (checked.about !== about || checked.kept !== kept) return null;
  const { marks } = checked;
  // A seed rolls and chooses all the rest, so any change may matter to it.
  const changed = marks.findIndex(([exactly], at) => exactly !== kept.marks[at][0] || "seed" in kept.moves[at]);
  if (changed < 0) return { held: first(marks.length, marks) };
  return { held: first(changed, marks), fitting: first(marks.length, marks) };
}

/**
 * A question with dice, played out. The dice are kept in the link under `name`. When the question changes, they hold
 * as far as it asks for the same rolls. The rest are `stale`, and `recover`, if there is one, takes them up again.
 */
export function useRuling(question, name = "dice") {
  const [kept, keep] = useLinked(name, null);
  const known = useKeptMoves(question, kept);
  const last = useRef({ held: { moves: [] }, played: null });
  if (known) last.current = { ...known, played: question && known.held.moves.reduce(withMore, question) };
  const { held, fitting, played } = last.current;
  const { answer, busy, ...reply } = useAnswer(played);
  return {
    ...reply,
    answer,
    busy: busy || !known,
    question: played,
    moves: held.moves.length,
    stale: Boolean(known) && held.moves.length < (kept?.moves.length ?? 0),
    recover: fitting && (() => keep(fitting)),
    supply: (more) =>
      keep({ ...held, moves: [...held.moves, more], marks: [...held.marks, marksOf(answer.needs, more)] }),
    back: () => keep({ ...held, moves: held.moves.slice(0, -1), marks: held.marks.slice(0, -1) }),
    reset: () => keep(null),
  };
}
