export { Play } from "./play.js";
export { OurQuest as Ready } from "./quest.js";
export { blank, Quick, Setup } from "./quick.js";
