// Every sound of the game, synthesised from noise and tones.

/** @typedef {(seconds: number) => number} Curve A value over a sound's time. */
/** @typedef {(seconds: number, step: number) => number} Layer Called once for each sample, in order. */
/**
 * @typedef {object} Voice
 * @property {string} name
 * @property {number} seconds
 * @property {number} peak The loudest sample.
 * @property {number} reach The distance, in player units, beyond which it starts to fade.
 * @property {() => Layer[]} layers
 */

const TURN = 2 * Math.PI;
const FADE_OUT_SECONDS = 0.02;

/**
 * From one value towards another, going most of the way in `seconds`.
 * @type {(from: number, to: number, seconds: number) => Curve}
 */
const glide = (from, to, seconds) => (t) => to + (from - to) * Math.exp(-t / seconds);

/**
 * Silence until `start`, then a rise over `attack` and a decay.
 * @type {(level: number, decay: number, attack?: number, start?: number) => Curve}
 */
const pluck =
  (level, decay, attack = 0.002, start = 0) =>
  (t) =>
    t < start ? 0 : level * Math.min((t - start) / attack, 1) * Math.exp((start - t) / decay);

/**
 * A sine wave, which `edge` drives towards a square one.
 * @type {(hertz: Curve, level: Curve, edge?: number) => Layer}
 */
function tone(hertz, level, edge = 0.5) {
  let phase = 0;
  return (t, step) => {
    phase += TURN * hertz(t) * step;
    return (level(t) * Math.tanh(edge * Math.sin(phase))) / Math.tanh(edge);
  };
}

/**
 * Noise between two frequencies, about as loud whatever they are.
 * @type {(lowest: number, highest: Curve, level: Curve) => Layer}
 */
function noise(lowest, highest, level) {
  let [seed, once, twice, rumble] = [lowest, 0, 0, 0];
  return (t, step) => {
    // Seeded, so that a sound is the same on every visit.
    seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
    const openness = 1 - Math.exp(-TURN * highest(t) * step);
    once += openness * (seed / 2 ** 31 - once);
    twice += openness * (once - twice);
    rumble += TURN * lowest * step * (twice - rumble);
    return (level(t) * (twice - rumble)) / Math.sqrt(openness);
  };
}

/**
 * Bell-like notes, one after another.
 * @type {(gap: number, decay: number, notes: number[]) => Layer[]}
 */
const chime = (gap, decay, notes) =>
  notes.flatMap((hertz, index) => [
    tone(() => hertz, pluck(1, decay, 0.003, index * gap)),
    tone(() => 2 * hertz, pluck(0.25, decay / 2, 0.003, index * gap)),
  ]);

/** @type {(name: string, seconds: number, peak: number, reach: number, layers: () => Layer[]) => Voice} */
const voice = (name, seconds, peak, reach, layers) => ({ name, seconds, peak, reach, layers });

/** In the order of Sound in frontends/client/scene/sound_cues.hpp. */
export const VOICES = [
  voice("fire", 0.5, 0.5, 160, () => [
    tone(glide(260, 55, 0.035), pluck(0.9, 0.07), 2),
    noise(400, glide(7000, 1500, 0.03), pluck(1.2, 0.025)),
    noise(250, glide(3200, 700, 0.2), pluck(1.1, 0.12, 0.04)),
  ]),
  voice("blast", 1.3, 0.85, 220, () => [
    tone(glide(150, 36, 0.06), pluck(0.9, 0.2), 2.5),
    noise(200, glide(9000, 900, 0.04), pluck(1.5, 0.05)),
    noise(30, glide(1600, 130, 0.16), pluck(2.2, 0.26, 0.006)),
  ]),
  voice("near_miss", 0.4, 0.35, 90, () => [
    noise(500, glide(4500, 600, 0.13), pluck(1, 0.08, 0.07)),
  ]),
  voice("step", 0.1, 0.13, 70, () => [
    tone(glide(170, 80, 0.015), pluck(0.6, 0.018)),
    noise(200, glide(2200, 600, 0.02), pluck(1, 0.016)),
  ]),
  voice("jump", 0.2, 0.15, 80, () => [
    tone(glide(140, 340, 0.07), pluck(0.5, 0.045, 0.008)),
    noise(500, glide(1200, 3000, 0.05), pluck(0.6, 0.035, 0.01)),
  ]),
  voice("land", 0.25, 0.55, 90, () => [
    tone(glide(140, 48, 0.025), pluck(1, 0.05), 1.5),
    noise(100, glide(2000, 300, 0.025), pluck(1.2, 0.035)),
  ]),
  voice("hurt", 0.3, 0.5, 100, () => [
    tone(glide(260, 95, 0.08), pluck(1, 0.07), 5),
    tone(glide(275, 101, 0.08), pluck(0.7, 0.07), 5),
  ]),
  voice("hit", 0.16, 0.4, 100, () => chime(0.025, 0.03, [1319, 1760])),
  voice("frag", 0.7, 0.4, 100, () => chime(0.07, 0.12, [784, 1047, 1568])),
  voice("death", 0.7, 0.5, 170, () => [
    tone(glide(620, 50, 0.16), pluck(0.6, 0.16), 4),
    noise(900, glide(8000, 1500, 0.1), pluck(1, 0.09)),
  ]),
  voice("spawn", 0.6, 0.22, 110, () => [
    tone(glide(220, 880, 0.12), pluck(1, 0.12, 0.1)),
    tone(glide(330, 1320, 0.12), pluck(0.5, 0.12, 0.14)),
  ]),
  voice("round_end", 1.8, 0.4, 100, () => chime(0.14, 0.3, [523, 659, 784, 1047])),
  voice("round_start", 1, 0.4, 100, () => chime(0.16, 0.18, [587, 880])),
  voice("pad", 0.5, 0.4, 130, () => [
    tone(glide(90, 520, 0.14), pluck(1, 0.12, 0.01), 2),
    noise(300, glide(900, 4000, 0.1), pluck(0.7, 0.1, 0.03)),
  ]),
  voice("teleport", 0.5, 0.3, 130, () => [
    tone(glide(1800, 300, 0.08), pluck(1, 0.1, 0.01)),
    tone(glide(300, 1500, 0.12), pluck(0.7, 0.1, 0.05)),
  ]),
  voice("reset", 0.5, 0.35, 100, () => chime(0.09, 0.09, [392, 262])),
  voice("run_start", 0.25, 0.3, 100, () => chime(0, 0.06, [880])),
  voice("checkpoint", 0.5, 0.35, 100, () => chime(0.06, 0.1, [988, 1319])),
  voice("finish", 1.5, 0.4, 100, () => chime(0.09, 0.25, [659, 784, 988, 1319, 1568])),
  voice("early_finish", 0.3, 0.3, 100, () => [tone(() => 147, pluck(1, 0.1), 5)]),
];

/**
 * @param {Voice} sound
 * @param {number} sampleRate
 */
export function synthesise({ seconds, peak, layers }, sampleRate) {
  const parts = layers();
  const samples = new Float32Array(Math.round(seconds * sampleRate));
  let loudest = 0;
  for (let index = 0; index < samples.length; index++) {
    const t = index / sampleRate;
    let sum = 0;
    for (const part of parts) sum += part(t, 1 / sampleRate);
    samples[index] = sum * Math.min((seconds - t) / FADE_OUT_SECONDS, 1);
    loudest = Math.max(loudest, Math.abs(samples[index]));
  }
  return samples.map((sample) => (sample * peak) / loudest);
}
