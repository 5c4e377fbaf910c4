export { Play } from "./battle.js";
export { Quick } from "./quick.js";
export { blank, Setup } from "./setup.js";
