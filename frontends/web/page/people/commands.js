// The Players tab's commands. Each names its person by handle, since a name can change or be shared.

import * as core from "../core.js";
import { makeAnswers } from "../widgets/answers.js";

export const answers = makeAnswers();

/** @param {(string | number)[]} words */
export function act(...words) {
  answers.run(...words);
  core.call("ask_people");
}
