// The script of a page, which is run as it stands and through a bundler.

import { bestMove, picture, solve } from "claimeven";

const stopped = await solve("-", { game: "connect4:10x10", signal: AbortSignal.timeout(500) }).catch(
  ({ name }) => name,
);
const refused = await solve("4444444").catch(({ code }) => code);
const answers = [(await solve("4151")).score, await bestMove("-"), stopped, refused, (await picture()).slice(1, 4)];
document.title = answers.join(" ");
