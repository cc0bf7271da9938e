// Signs, and the names of zones. The game and the viewer each have their own.

import * as core from "../core.js";
import { withKeys } from "../input/keys.js";
import { byId, element, textsUpTo } from "../widgets/dom.js";
import { place } from "./placing.js";

/** @import { Program } from "../bridge/program.js" */
/** @import { GameMessages, GameViews } from "../bridge/types.js" */
/** @typedef {Program<{}, Pick<GameMessages, "sign_texts">, Pick<GameViews, "signs">>} SignSource */

/** Each comes as its index, x and y in steps across the screen, and its distance. */
const NUMBERS_PER_SIGN = 4;
const UNITS_PER_SIZE = 64;
const SMALLEST = 8;
const SIZES = textsUpTo(SMALLEST, (step) => [0.7 + 1.6 / (step + 2), "rem"]);

/**
 * @param {Pick<SignSource, "on" | "borrow">} program
 * @param {HTMLElement} layer
 */
function showSignsOf(program, layer) {
  /** @type {{ text: string, isSign: boolean, colour: string }[]} */
  let texts = [];
  /** @type {{ label: HTMLElement, shows?: object }[]} */
  const slots = [];
  program.on("sign_texts", ({ signs }) => (texts = signs));
  // The keys that they name may have changed.
  core.on("settings", () => (texts = texts.map((sign) => ({ ...sign }))));
  program.borrow("signs", (numbers) => {
    const count = numbers.length / NUMBERS_PER_SIGN;
    while (slots.length < count) {
      const label = element("bdi");
      layer.prepend(label); // The nearest comes first, and is drawn on top.
      slots.push({ label });
    }
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index];
      const { label } = slot;
      const at = index * NUMBERS_PER_SIGN;
      const sign = index < count ? texts[numbers[at]] : undefined;
      if (sign !== slot.shows) {
        slot.shows = sign;
        label.hidden = !sign;
        label.replaceChildren(...withKeys(sign?.text ?? ""));
        label.className = sign?.isSign ? "sign" : "zone";
        label.style.color = sign?.colour ?? "";
      }
      if (!sign) continue;
      label.style.fontSize = SIZES[Math.min((numbers[at + 3] / UNITS_PER_SIZE) | 0, SMALLEST)];
      place(label, numbers[at + 1], numbers[at + 2]);
    }
  });
}

showSignsOf(core, byId("signs"));
showSignsOf(core.viewer, byId("viewer-signs"));
