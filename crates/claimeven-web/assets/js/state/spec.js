// Splits `NAME[:SIZE][,key=value...]` into the fields of a form, and joins them again. Each game's `GameInfo` lists its
// fields and their defaults, and the engine decides which values are allowed.

import { INFO } from "../games.js";

export const GAMES = /** @type {(keyof typeof INFO)[]} */ (Object.keys(INFO));

/**
 * What is true of a game whatever its size and options.
 * @param {string} rules
 */
export const infoOf = (rules) => INFO[readSpec(rules).name];

/** @typedef {(typeof INFO)[keyof typeof INFO]["size" | "options"][number]} Parameter */

/**
 * Every field that some game has, as it stands in a form.
 * @typedef {{name: keyof typeof INFO} & Record<Parameter["name"], string>} Spec
 */

/** @type {(game: {size: readonly Parameter[], options: readonly Parameter[]}) => string[][]} */
const defaultsOf = ({ size, options }) => [...size, ...options].map((parameter) => [parameter.name, parameter.default]);

/** @type {(rules: string) => Spec} */
export function readSpec(rules) {
  const [game, ...options] = rules.split(",");
  const [name, size] = game.split(":");
  const info = INFO[/** @type {Spec["name"]} */ (name)];
  const sizes = size?.split("x").map((value, index) => [info?.size[index]?.name, value]) ?? [];
  const given = options.map((option) => option.split("="));
  return Object.fromEntries([...Object.values(INFO).flatMap(defaultsOf), ...sizes, ...given, ["name", name]]);
}

/**
 * A part of the size may be a list, such as Nim's heaps. People type those with any separator.
 * @param {string} typed
 */
const hyphenated = (typed) => typed.trim().replace(/(?<=\d)[\s,;–-]+(?=\d)/g, "-");

/** @param {Spec} spec */
export function writeSpec(spec) {
  /** @type {{size: readonly Parameter[], options: readonly Parameter[]}} */
  const { size, options } = INFO[spec.name];
  const sizes = size.map(({ name }) => hyphenated(spec[name]));
  const changed = options.filter((option) => spec[option.name] !== option.default);
  const game = sizes.length > 0 ? `${spec.name}:${sizes.join("x")}` : spec.name;
  return [game, ...changed.map(({ name }) => `${name}=${spec[name]}`)].join(",");
}

/**
 * Whether two texts name the same rules, as `kalah` and `kalah:6x4` do.
 * @type {(one: string, other: string) => boolean}
 */
export const areSameRules = (one, other) =>
  readSpec(one).name === readSpec(other).name && writeSpec(readSpec(one)) === writeSpec(readSpec(other));
