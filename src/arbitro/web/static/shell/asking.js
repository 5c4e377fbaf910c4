import { useLinked } from "./address.js";
import { connection, request } from "./api.js";
import { useEffect, useRef, useState } from "./preact.js";
import { useShared } from "./shared.js";
import { spoken } from "./words.js";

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

function fingerprint(data) {
  let hash = 0;
  for (const character of JSON.stringify(data)) hash = (Math.imul(hash, 31) + character.codePointAt(0)) | 0;
  return hash;
}

/** A question with dice, played out. The dice are kept in the link under `name`, until the question changes. */
export function useRuling(question, name = "dice") {
  const [kept, keep] = useLinked(name, null);
  const about = fingerprint(question ?? null);
  const moves = kept?.about === about ? kept.moves : [];
  const played = question && moves.reduce(withMore, question);
  return {
    ...useAnswer(played),
    question: played,
    moves: moves.length,
    supply: (more) => keep({ about, moves: [...moves, more] }),
    back: () => keep({ about, moves: moves.slice(0, -1) }),
    reset: () => keep(null),
  };
}
