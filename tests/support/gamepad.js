// A scripted gamepad, which the page gets from navigator.getGamepads.

import { until } from "./server.js";

const BUTTONS = "A B X Y LB RB LT RT Back Start LS RS Up Down Left Right".split(" ");

// Runs in the page.
function plugIn(mapping) {
  const gamepad = {
    id: "Scripted pad",
    index: 1,
    connected: true,
    mapping,
    axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => ({ value: 0 })),
    vibrationActuator: { playEffect: async (kind) => gamepad.effects.push(kind) },
    effects: [],
  };
  window.gamepad = gamepad;
  navigator.getGamepads = () => {
    gamepad.onRead?.();
    return [null, gamepad.connected ? gamepad : null];
  };
  dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
}

// Runs in the page. Takes each state in turn, and keeps it until the page has read it.
async function goThrough(states) {
  const { gamepad } = window;
  for (const { button, value, axes } of states) {
    if (axes) Object.assign(gamepad.axes, axes);
    else gamepad.buttons[button].value = value;
    await new Promise((resolve) => (gamepad.onRead = resolve));
  }
}

export class Gamepad {
  static async plugInto(player, mapping = "standard") {
    await player.page.evaluate(plugIn, mapping);
    if (mapping === "standard")
      await player.page.waitForSelector("#pad-legend", { state: "attached" });
    return Object.assign(new Gamepad(), { player, page: player.page });
  }

  unplug() {
    return this.page.evaluate(() => {
      window.gamepad.connected = false;
      dispatchEvent(Object.assign(new Event("gamepaddisconnected"), { gamepad: window.gamepad }));
    });
  }

  /** From 0 to 1. */
  set(name, value) {
    return this.page.evaluate(goThrough, [{ button: BUTTONS.indexOf(name), value }]);
  }

  /** Presses and releases each in turn. */
  press(...names) {
    const statesOf = (name) => [1, 0].map((value) => ({ button: BUTTONS.indexOf(name), value }));
    return this.page.evaluate(goThrough, names.flatMap(statesOf));
  }

  moveStick(right, down) {
    return this.page.evaluate(goThrough, [{ axes: { 0: right, 1: down } }]);
  }

  /** Tilts the right stick for one frame. */
  flick(right, down) {
    return this.page.evaluate(goThrough, [
      { axes: { 2: right, 3: down } },
      { axes: { 2: 0, 3: 0 } },
    ]);
  }

  /** Turns until the view has about these angles, in radians. */
  async aim(yaw, pitch) {
    await until(async () => {
      const state = await this.player.state();
      const right = Math.atan2(Math.sin(state.yaw - yaw), Math.cos(state.yaw - yaw));
      const down = state.pitch - pitch;
      const distance = Math.hypot(right, down);
      if (distance < 0.06) return true;
      const tilt = Math.min(0.175 + Math.sqrt(distance), 1) / distance;
      await this.flick(right * tilt, down * tilt);
    });
  }

  /** The id of what has the focus, or else its name or its text. */
  focused() {
    return this.page.evaluate(() => {
      const { id, name, textContent } = document.activeElement;
      return id || name || textContent.slice(0, 40);
    });
  }
}
