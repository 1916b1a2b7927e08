// Learn: a short course, and openings to drill.

import { h } from "../dom.js";
import { failure, spinner } from "../parts/controls.js";
import { courseCard, lessonAnnouncement, lessonScreen, takeBackInLesson } from "../parts/lesson.js";
import { heading, stage } from "../parts/stage.js";
import { drillAnnouncement, drillScreen, nextLine, openingsCard, takeBackInDrill } from "../parts/trainer.js";
import { OPENINGS } from "../state/drill.js";
import { course, topic } from "../state/learning.js";
import { t } from "../text/index.js";

/** @import { Page } from "../main.js" */

const isDrilling = () => "opening" in topic();

/** @type {Page} */
export const learn = {
  announcement: () => (isDrilling() ? drillAnnouncement() : lessonAnnouncement()),
  keys: { u: () => (isDrilling() ? takeBackInDrill() : takeBackInLesson()), n: () => isDrilling() && nextLine() },
  view() {
    const [chosen, request] = [topic(), course()];
    const lessons = request.value;
    const choices = [lessons ? courseCard(lessons) : failure(request), openingsCard()];
    if ("opening" in chosen) return stage(...drillScreen(OPENINGS[chosen.opening]), ...choices);
    if (lessons) return stage(...lessonScreen(lessons, chosen), ...choices);
    const waiting = h("section.card.status", null, h("h2", null, t.learn.course, request.pending && spinner()));
    return stage({ title: heading(t.pages.learn, ""), board: null, controls: waiting, subject: "" }, ...choices);
  },
};
