// What a user of TypeScript writes. It only has to compile.

import { analyze, bestMove, ClaimevenError, puzzle, review, solve, why, type Analysis } from "claimeven";

const score: number | undefined = (await solve("4151")).score;
const best: string | null = await bestMove("3 6", { game: "kalah", time: 0.5, signal: AbortSignal.timeout(1000) });
const analysis: Analysis = await analyze([4, 4], { weak: true });
const verdict: "best" | "slower" | "outcome_changing" = (await review("4455")).moves[0].verdict;
const sentence: string | undefined = (await why("4455"))?.text.en;
const code = (error: unknown): string => (error instanceof ClaimevenError ? error.code : "");

// @ts-expect-error: there is no such option.
await solve("4", { tiem: 1 });
// @ts-expect-error: there is no such theme.
await puzzle({ theme: "fork" });
// @ts-expect-error: there is no such field.
(await solve("4")).scroe;

export { analysis, best, code, score, sentence, verdict };
