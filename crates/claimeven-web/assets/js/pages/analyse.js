// The analysis board: every move's value, the reasons for it, and variations.

import { boardView } from "../boards/index.js";
import { h } from "../dom.js";
import { card } from "../parts/controls.js";
import { lineButtons, moveList, steppingCard, variationTools } from "../parts/moves.js";
import { reasonMarks, reasonsCard } from "../parts/reasons.js";
import { editorStage, isEditing, positionCard } from "../parts/setup.js";
import { headline, legend, scene, stage, values } from "../parts/stage.js";
import { whyCard, whyMarks } from "../parts/why.js";
import { analysis, ripeAnalysis } from "../state/analysis.js";
import * as session from "../state/session.js";
import { t } from "../text/index.js";
import { turnTitle } from "../text/words.js";

/** @import { Page } from "../main.js" */

const LONGEST_LINE = 42;

function expectedLine() {
  const found = analysis()?.value;
  const title = h("h3", null, found?.proven === false ? t.analyse.likely : t.analyse.perfect);
  const turn = found?.turn && [h("h3", null, turnTitle(found)), lineButtons(found.turn)];
  return h("div.expected", null, turn, title, lineButtons(found?.line.slice(0, LONGEST_LINE) ?? []));
}

function playBest() {
  const move = !isEditing() && ripeAnalysis()?.best;
  return move && session.play(move);
}

/** @type {Page} */
export const analyse = {
  steps: () => !isEditing(),
  keys: { m: playBest },
  view() {
    if (isEditing()) return editorStage();
    const hasMoves = session.game.root.children.length > 0;
    const marks = [...reasonMarks(), ...whyMarks()];
    return stage(
      { above: headline(), board: boardView({ ...scene(), ...values(), marks }), controls: steppingCard() },
      legend(marks),
      card(t.moves.title, moveList(), hasMoves && variationTools(), session.board.to_move && expectedLine()),
      whyCard(),
      reasonsCard(),
      positionCard(),
    );
  },
};
