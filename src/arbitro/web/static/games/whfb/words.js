// Shorthands for this screen's messages and measures.
import { has, t } from "../../kit.js";

export const say = (id, values) => t(`web-whfb.${id}`, values);
export const field = (name) => t(`whfb.field.${name}`);
/** What a saved game keeps of a unit: some of it is part of any troop. */
export const mark = (name) => (has(`whfb.troop.${name}`) ? t(`whfb.troop.${name}`) : field(name));
export const length = (amount, units) => t(units === "in" ? "whfb.inches" : "whfb.centimetres", { amount });
export const asOptions = (names) => names.map((value) => ({ value, label: value }));
export const degrees = (angle) => t("whfb.degrees", { angle });
export const formation = ({ frontage, ranks }) => t("whfb.formation", { frontage, ranks });
