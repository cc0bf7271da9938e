// An emulated phone: Chromium with real multi-touch events, and with no pointer lock.

import { openPage } from "./browser.js";
import { until } from "./server.js";

export const SMALL = { width: 320, height: 568 };
export const UPRIGHT = { width: 390, height: 844 };
export const SIDEWAYS = { width: 844, height: 390 };

// Runs in the page. It takes away what an iPhone lacks, and keeps in `asked` what the page asks for.
function actAsPhone() {
  const { window, navigator, Document, Element } = /** @type {any} */ (globalThis);
  delete Element.prototype.requestPointerLock;
  delete Document.prototype.exitPointerLock;
  delete Document.prototype.pointerLockElement;
  window.asked = [];
  Element.prototype.requestFullscreen = async () => window.asked.push("fullscreen");
  navigator.vibrate = () => window.asked.push("vibration");
  navigator.audioSession = { type: "auto" };
  if (!navigator.wakeLock) return; // over plain HTTP
  navigator.wakeLock.request = async () => {
    window.asked.push("wake lock");
    return { release: () => window.asked.push("wake lock released") };
  };
}

/** Takes the options of openPage. */
export async function openPhone(browser, url, viewport, options) {
  const player = await openPage(browser, url, {
    viewport,
    deviceScaleFactor: 0.2,
    isMobile: true,
    hasTouch: true,
    beforeLoad: actAsPhone,
    ...options,
  });
  return new Phone(player, await player.page.context().newCDPSession(player.page));
}

export class Phone {
  #devtools;
  /** The fingers that are down, by id. */
  #points = new Map();
  #lastId = 0;

  constructor(player, devtools) {
    this.player = player;
    this.page = player.page;
    this.#devtools = devtools;
  }

  #send(type, touchPoints = [...this.#points.values()]) {
    return this.#devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** Puts a finger on a point, or on the middle of an element. It stays until it is lifted. */
  async touch(place) {
    const point = { id: ++this.#lastId, ...(place.x ? place : await this.#middleOf(place)) };
    this.#points.set(point.id, point);
    await this.#send("touchStart");
    return {
      move: (right, down) => {
        point.x += right;
        point.y += down;
        return this.#send("touchMove");
      },
      lift: () => {
        this.#points.delete(point.id);
        return this.#send("touchEnd", [point]);
      },
    };
  }

  async #middleOf(selector) {
    const { x, y, width, height } = await until(() => this.page.locator(selector).boundingBox());
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Holds one of the game's buttons, by its label. */
  hold(label) {
    return this.touch(`#touch [aria-label="${label}"]:visible`);
  }

  async press(label) {
    await (await this.hold(label)).lift();
  }

  /** As when the system takes over, for a call or a gesture of its own. */
  cancel() {
    this.#points.clear();
    return this.#send("touchCancel");
  }

  /** Puts a thumb on the left of the screen, and pushes the stick that way. */
  async pushStick(right, down) {
    const thumb = await this.touch({ x: 70, y: this.page.viewportSize().height - 120 });
    await thumb.move(right * 45, down * 45);
    return thumb;
  }

  /** Drags until the view has these angles, in radians. */
  async aim(yaw, pitch) {
    const { width, height } = this.page.viewportSize();
    await until(async () => {
      const state = await this.player.state();
      const right = Math.atan2(Math.sin(state.yaw - yaw), Math.cos(state.yaw - yaw));
      if (Math.hypot(right, state.pitch - pitch) < 0.02) return true;
      const pixels = (radians) => Math.min(Math.max(radians / 0.007, -70), 70);
      const thumb = await this.touch({ x: width * 0.75, y: height * 0.35 });
      // The browser keeps a finger's first few pixels to itself.
      await thumb.move(0, 30);
      await thumb.move(pixels(right), pixels(state.pitch - pitch) - 30);
      await thumb.lift();
    });
  }

  /** Resizes the screen, and gives it a notch and a bar that the page must keep clear of. */
  async turn(viewport) {
    await this.page.setViewportSize(viewport);
    const isSideways = viewport.width > viewport.height;
    const insets = isSideways ? { left: 47, right: 47, bottom: 21 } : { top: 47, bottom: 34 };
    this.insets = { top: 0, right: 0, bottom: 0, left: 0, ...(viewport === SMALL ? {} : insets) };
    await this.#devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: this.insets });
  }

  /** Does to the page what a keyboard of this height does, since Chromium cannot show one. */
  showKeyboard(height) {
    this.keyboardHeight = height;
    return this.page.evaluate((covered) => {
      const get = () => innerHeight - covered;
      Object.defineProperty(visualViewport, "height", { get, configurable: true });
      visualViewport.dispatchEvent(new Event("resize"));
    }, height);
  }
}
