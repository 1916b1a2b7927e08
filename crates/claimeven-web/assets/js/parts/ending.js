// The end of a game in Play: the running score, and the ways to go on.

import { focusBoard } from "../boards/cursor.js";
import { h } from "../dom.js";
import { rulesOf } from "../state/analysis.js";
import * as match from "../state/match.js";
import { wishForDecision } from "../state/review.js";
import { navigate } from "../state/route.js";
import { runningScore } from "../state/score.js";
import { loneHuman, other } from "../state/seats.js";
import * as session from "../state/session.js";
import { t } from "../text/index.js";
import { playerNames, sideNames } from "../text/words.js";
import { button, failure } from "./controls.js";

/** @import { Seat } from "../state/seats.js" */
/** @import { Player } from "../types.js" */

/** The person who has played this game against a computer. Nobody has played one that came from a link. */
export const you = () => (session.game.contested ? loneHuman(session.game.seats) : null);

/** How the game has ended for the people at the board. Between two of them, one always wins. */
export function outcome() {
  const winner = match.winner();
  return !winner ? "draw" : you() === other(winner) ? "loss" : "win";
}

export function scoreLine() {
  const request = runningScore();
  const score = request.value;
  const { seats, rules } = session.game;
  const players = playerNames(seats);
  const names = players.first === players.second ? sideNames(rules) : players;
  const own = you() ?? "first";
  const rival = other(own);
  const parts = score && [
    `${names[own]} `,
    h("b", null, `${score[own]} – ${score[rival]}`),
    ` ${names[rival]}`,
    score.draws > 0 && t.play.draws(score.draws),
  ];
  return failure(request) ?? h("p.score", null, t.play.score, parts);
}

/** @param {Record<Player, Seat>} seats */
async function rematch(seats) {
  const { id } = session.game;
  await session.restart(seats);
  if (session.game.id !== id) focusBoard();
}

/**
 * A game against the level above the one that has just been beaten, if there is one.
 * @param {number} topLevel
 */
function nextLevel(topLevel) {
  const { seats } = session.game;
  const side = you();
  if (!side || outcome() !== "win") return null;
  const beaten = seats[other(side)];
  if (beaten.kind !== "level" || beaten.level >= topLevel) return null;
  const level = beaten.level + 1;
  const start = () => rematch({ ...seats, [other(side)]: { ...beaten, level } });
  return button(t.play.nextLevel(level), start, { class: "primary" });
}

function showDecision() {
  navigate("review");
  void wishForDecision();
}

export function nextGameButtons() {
  const { seats } = session.game;
  const offer = rulesOf();
  const next = offer.value && nextLevel(offer.value.top_level);
  return h(
    "div.ways-on",
    null,
    failure(offer),
    h(
      "div.row",
      null,
      next,
      button(t.play.rematch, () => rematch(seats), { class: !next && "primary" }),
    ),
    h(
      "div.row",
      null,
      button(t.play.decision, showDecision),
      button(t.play.swap, () => rematch({ first: seats.second, second: seats.first })),
      button(t.play.undo, match.undo, { icon: "undo", bare: true, off: !match.undoTarget() }),
    ),
  );
}
