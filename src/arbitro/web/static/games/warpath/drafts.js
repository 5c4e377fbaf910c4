// A draft is the order that a player is putting together. Here it becomes a question, and an action.
import { useAnswer, useEffect, useState } from "../../kit.js";
import { apart } from "./plane.js";

export const isMoving = (mode) => mode === "move" || mode === "double";

/** `ask` is the question's name, `do` the saved game's action, and `fields` what both take. Null until it is complete. */
export function orderOf(draft) {
  const {
    unit,
    mode,
    to,
    paths,
    floor,
    facing,
    jump,
    building,
    target,
    count = 0,
    models = [],
    suppression = 0,
  } = draft;
  const order = (ask, fields, action = ask) => ({ ask, do: action, fields });
  if (mode === "collapse") return order("collapse", { building, casualties: draft.casualties });
  if (isMoving(mode) && building) return order("enter", { unit, building, order: mode });
  if (isMoving(mode) && to) return order("plan", { unit, order: mode, to, floor, facing, jump, closest: true }, "move");
  if (isMoving(mode) && (paths || floor !== undefined || facing !== undefined)) {
    return order("move", { unit, order: mode, paths, floor, facing, jump });
  }
  if (mode === "charge" && target) return order("charge", { unit, target, jump });
  if (mode === "shoot" && target) return order("sight", { unit, target }, "shoot");
  if (mode === "leave") return order("leave", { unit, to });
  if (mode === "losses" && (count || suppression)) return order("casualties", { unit, count, models, suppression });
  return null;
}

/** The paths that an answer shows, whether or not it allows them. */
export function tracksOf(answer) {
  const { paths, costs } = answer?.result ?? {};
  return answer?.tried ?? (paths ?? []).map((path, model) => ({ model, path, cost: costs?.[model] ?? 0 }));
}

/** Follows one model as it is dragged, and puts its cheapest route among the draft's paths. */
export function useModelRoute(table, unit, draft, setDraft) {
  const [held, hold] = useState(null);
  const mine = held && unit && draft.single && isMoving(draft.mode) && held.draft === draft.serial ? held : null;
  // Its mates are about to move too, so they are left out.
  const alone = (each) => (each === unit ? { ...unit, models: [unit.models[mine.model]] } : each);
  const { mode: order, floor, facing, jump } = draft;
  const { answer, asked, busy } = useAnswer(
    mine && {
      ask: "warpath.route",
      table: { ...table, units: table.units.map(alone) },
      ...{ unit: unit.name, order, to: mine.to, floor, facing, jump },
    },
  );
  useEffect(() => {
    if (!answer) return;
    const start = asked.table.units.find((each) => each.name === unit.name)?.models[0];
    const paths = unit.models.map((centre, model) =>
      start && !apart(centre, start) ? (answer.result?.path ?? [asked.to]) : (draft.paths?.[model] ?? []),
    );
    setDraft({ ...draft, paths });
  }, [answer]);
  return { held: mine, busy, drag: (model, to) => hold({ model, to, draft: draft.serial }) };
}
