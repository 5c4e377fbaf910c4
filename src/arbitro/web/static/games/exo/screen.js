export { OptionOdds } from "./options.js";
export { Play } from "./play.js";
export { Quick } from "./quick.js";
export { blank, Setup } from "./setup.js";

export const seated = true;

/** A check's first die is dE. */
export const oddFirst = (needs) => needs.rule === "EX-1" && (needs.handful ?? needs.count) === 3;
