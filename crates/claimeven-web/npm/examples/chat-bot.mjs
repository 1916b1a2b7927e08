// A chat bot that plays Connect Four and posts the board. Here the chat is the terminal: type a column.

import { createInterface } from "node:readline";

import { board, chooseMove, ClaimevenError, diagram } from "claimeven";

/** The position in each channel. */
const games = new Map();

async function reply(channel, message) {
  let now = await board(games.get(channel), { moves: [message.trim()] });
  if (now.to_move) now = await board(now.position, { moves: [(await chooseMove(7, now.position)).move] });
  games.set(channel, now.to_move ? now.position : undefined);
  const result = now.to_move ? "Your move." : ({ first: "You win!", second: "I win." }[now.winner] ?? "A draw.");
  return `${await diagram(now.position)}${result}`; // `picture` gives SVG to attach instead.
}

for await (const message of createInterface(process.stdin)) {
  try {
    console.log(await reply("terminal", message));
  } catch (error) {
    if (!(error instanceof ClaimevenError)) throw error;
    console.log(error.message);
  }
}
