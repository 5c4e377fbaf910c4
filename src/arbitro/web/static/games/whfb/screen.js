export { Play } from "./play/battle.js";
export { blank, Setup } from "./play/setup.js";
export { Quick } from "./quick.js";
