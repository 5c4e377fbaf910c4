// What the server makes of a table that is being edited.
import { language, useAnswer, useEffect, useRef, useState } from "../../kit.js";

const PROFILE = ["models", "frontage", "move", "base", "at", "facing", "command", "characters"];
export const TRAITS = ["lance", "fast_cavalry", "chariot", "marches_near_enemies", "skirmishers"];

/** The fields of a unit that a question takes. */
export const profile = (unit) =>
  Object.fromEntries([...PROFILE, ...TRAITS].filter((name) => name in unit).map((name) => [name, unit[name]]));
export const asOther = (unit, friend) => ({ ...profile(unit), name: unit.name, side: friend ? "friend" : "enemy" });

const keyOf = (item) => JSON.stringify([language(), item]);

/**
 * Each unit's figure, and those that do not fit. A unit or a piece with a bad field is left out of the question, so
 * that the rest is still drawn: `faults` has its `list`, its place `at` and the `error`.
 */
export function useFigures(table, units) {
  const [refused, setRefused] = useState({});
  const drawn = useRef({ figures: [], misplaced: [] });
  const items = [
    ...(table?.units ?? []).flatMap((unit, at) => (unit.models ? { list: "units", at, sent: asOther(unit) } : [])),
    ...(table?.terrain ?? []).map(({ was, ...sent }, at) => ({ list: "terrain", at, sent })),
  ];
  const sound = (list) => items.filter((item) => item.list === list && !refused[keyOf(item.sent)]);
  const [standing, terrain] = ["units", "terrain"].map((list) => sound(list).map((item) => item.sent));
  const question = table && {
    ask: "whfb.table",
    units,
    places: true,
    table: { size: table.size, units: standing, terrain },
  };
  const { answer, error, asked, busy } = useAnswer(question);
  const [, list, at, rest] = /^table\.(units|terrain)\.(\d+)(.*)/.exec(error?.field ?? "") ?? [];
  useEffect(() => {
    if (list) setRefused({ ...refused, [keyOf(asked.table[list][at])]: { rest, message: error.message } });
  }, [error]);

  if (answer && !busy) {
    const places = sound("units").map((item) => item.at);
    const figures = table.units.map((_, place) => answer.figures[places.indexOf(place)]);
    drawn.current = { figures, misplaced: answer.misplaced.map((each) => places[each]), answer };
  }
  const faults = items.flatMap(({ list, at, sent }) => {
    const fault = refused[keyOf(sent)];
    return fault ? { list, at, error: { field: `${list}.${at}${fault.rest}`, message: fault.message } } : [];
  });
  return { ...drawn.current, faults, error: list ? null : error };
}
