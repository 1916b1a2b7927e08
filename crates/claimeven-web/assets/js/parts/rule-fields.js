// The fields for a game's size and options.

import { INFO } from "../games.js";
import { t } from "../text/index.js";
import { field, select } from "./controls.js";

/** @import { Child, View } from "../dom.js" */
/** @import { Parameter, Spec } from "../state/spec.js" */

/** @typedef {keyof typeof t.newGame.options} Choosable A field that has a list of values to choose from. */

/** @type {(name: string) => name is Choosable} */
const isChoosable = (name) => Object.hasOwn(t.newGame.options, name);

/**
 * Edits `spec` in place.
 * @type {(spec: Spec) => Child}
 */
export function ruleFields(spec) {
  /** @type {(name: Parameter["name"]) => (value: string) => void} */
  const setter = (name) => (value) => {
    spec[name] = value;
    if (spec.sowing === "avalanche") spec.capture = "standard";
  };
  /** @type {(parameter: Parameter) => View | false} */
  const view = ({ name, default: usual }) => {
    // Avalanches capture nothing.
    if (name === "capture" && spec.sowing === "avalanche") return false;
    const [label, value] = [t.newGame[name], spec[name]];
    if (isChoosable(name)) return select(label, value, Object.entries(t.newGame.options[name]), setter(name));
    const numeric = { type: "number", min: 1, placeholder: usual === "" ? t.newGame.any : null };
    return field(label, value, setter(name), name === "heaps" ? {} : numeric);
  };
  const { size, options } = INFO[spec.name];
  const fields = [...size, ...options].map(view);
  return fields.length > 0 ? fields : null;
}
