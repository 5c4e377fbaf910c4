export { Play } from "./play.js";
export { blank, Quick, Setup } from "./quick.js";
