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

/** @typedef {{ filter: BiquadFilterNode, gain: GainNode, panner: StereoPannerNode }} Channel */

export class Mixer {
  #playing = 0;
  /** @type {Channel[]} Making a node costs more than anything else that a sound needs. */
  #freeChannels = [];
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

    const channel = this.#freeChannels.pop() ?? this.#newChannel();
    channel.filter.frequency.value = CLEAR_HERTZ / dullness;
    channel.gain.gain.value = strength * nearness;
    channel.panner.pan.value = MAX_PAN * along(right);
    const source = context.createBufferSource();
    source.buffer = this.#buffers[voice];
    source.playbackRate.value = playbackRate;
    source.connect(channel.filter);
    source.onended = () => {
      source.disconnect();
      this.#freeChannels.push(channel);
      this.#playing--;
    };
    this.#playing++;
    source.start();
  }

  /** @returns {Channel} */
  #newChannel() {
    const filter = new BiquadFilterNode(this.#context, { type: "lowpass" });
    const [gain, panner] = [new GainNode(this.#context), new StereoPannerNode(this.#context)];
    filter.connect(gain).connect(panner).connect(this.#bus);
    return { filter, gain, panner };
  }
}
