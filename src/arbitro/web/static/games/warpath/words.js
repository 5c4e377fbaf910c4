import { number, t } from "../../kit.js";

export const say = (id, values) => t(`web-warpath.${id}`, values);
export const field = (name) => t(`warpath.field.${name}`);
export const inches = (length) => `${number(length, 2)}″`;
export const choices = (values) => values.map((value) => ({ value, label: t(`warpath.value.${value}`) }));
/** A number that is only the most found is not given as the most there can be. */
export const inContact = ({ in_contact: count, proven }) => say(proven ? "in_contact" : "at_least", { count });
export const floorName = (floor) => (floor ? say("floor", { floor }) : say("ground"));
