// Shorthands for this screen's messages and measures.
import { t } from "../../kit.js";

export const say = (id, values) => t(`web-whfb.${id}`, values);
export const field = (name) => t(`whfb.field.${name}`);
export const length = (amount, units) => t(units === "in" ? "whfb.inches" : "whfb.centimetres", { amount });
export const asOptions = (names) => names.map((value) => ({ value, label: value }));
export const degrees = (angle) => t("whfb.degrees", { angle });
export const formation = ({ frontage, ranks }) => t("whfb.formation", { frontage, ranks });
