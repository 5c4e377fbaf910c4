export { OptionOdds } from "./aiming.js";
export { Play } from "./play/play.js";
export { Quick } from "./quick/quick.js";
export { blank, Setup } from "./setup/setup.js";
