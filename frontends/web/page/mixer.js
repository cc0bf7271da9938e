// Places sounds around the listener, and keeps their sum within range.

import { VOICES, synthesise } from "./voices.js";

const SAMPLE_RATE = 32000;
const MAX_PLAYING = 32;
const MAX_PAN = 0.85; // the far ear always hears a little
const DETUNE = 0.06; // so that repeats do not sound mechanical

// A loud sum is rounded off, not clipped. The curve spans -HEADROOM to HEADROOM.
const HEADROOM = 4;
const SATURATION = Array.from({ length: 513 }, (_, at) => Math.tanh(HEADROOM * (at / 256 - 1)));

// Distance dulls a sound, and so does the back of the head.
const CLEAR_HERTZ = 15000;
const DULLING_UNITS = 250;
const DULLING_BEHIND = 0.55;

/**
 * @typedef {object} Cue
 * @property {number} voice An index into VOICES.
 * @property {number} right In world units from the listener, like `up` and `behind`.
 * @property {number} up
 * @property {number} behind
 * @property {number} strength From 0 to 1.
 */

export class Mixer {
  #playing = 0;
  #context;
  #buffers;
  #bus;
  #volume;

  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.#context = context;
    this.#buffers = VOICES.map((voice) => {
      const samples = synthesise(voice, SAMPLE_RATE);
      const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
      buffer.copyToChannel(samples, 0);
      return buffer;
    });
    this.#bus = new GainNode(context, { gain: 1 / HEADROOM });
    this.#volume = new GainNode(context);
    this.#bus
      .connect(new WaveShaperNode(context, { curve: SATURATION }))
      .connect(this.#volume)
      .connect(context.destination);
  }

  /** @param {number} volume From 0 to 1. Squared, it changes evenly to the ear. */
  setVolume(volume) {
    this.#volume.gain.value = volume * volume;
  }

  /** @param {Cue} cue */
  play({ voice, right, up, behind, strength }) {
    const distance = Math.hypot(right, up, behind);
    // A crowded fight must not drown the listener's own sounds.
    if (distance > 0 && this.#playing >= MAX_PLAYING) return;
    const context = this.#context;
    const along = (/** @type {number} */ offset) => offset / Math.max(distance, 1);
    const dullness =
      (1 + distance / DULLING_UNITS) / (1 - DULLING_BEHIND * Math.max(along(behind), 0));
    const nearness = Math.min(VOICES[voice].reach / distance, 1);
    const playbackRate = distance > 0 ? 1 + DETUNE * (2 * Math.random() - 1) : 1;

    const source = new AudioBufferSourceNode(context, {
      buffer: this.#buffers[voice],
      playbackRate,
    });
    source
      .connect(
        new BiquadFilterNode(context, { type: "lowpass", frequency: CLEAR_HERTZ / dullness }),
      )
      .connect(new GainNode(context, { gain: strength * nearness }))
      .connect(new StereoPannerNode(context, { pan: MAX_PAN * along(right) }))
      .connect(this.#bus);
    source.onended = () => this.#playing--;
    this.#playing++;
    source.start();
  }
}
