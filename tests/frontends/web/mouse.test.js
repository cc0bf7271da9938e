import assert from "node:assert/strict";
import { test } from "node:test";
import { WheelSteps, isCursorWarp } from "../../../frontends/web/page/input/mouse.js";

function stepsOf(deltas, intervalMs, deltaMode = 0) {
  const wheel = new WheelSteps();
  const steps = deltas.map((deltaY, index) =>
    wheel.step({ deltaY, deltaMode, timeStamp: index * intervalMs }),
  );
  return steps.filter((step) => step !== 0);
}

test("each notch of a wheel is one step, however the browser measures it", () => {
  assert.deepEqual(stepsOf([100, 100, -100], 20), [1, 1, -1]);
  assert.deepEqual(stepsOf([53, 53, 53], 20), [1, 1, 1]);
  assert.deepEqual(stepsOf([-3, -3], 20, 1), [-1, -1]);
  assert.deepEqual(stepsOf([4, 4], 400), [1, 1]);
});

test("ten notches on macOS are ten steps, with Shift too", () => {
  const notches = [4, 4, 8, 13, 17, 22, 26, 30, 33, 33];
  for (const intervalMs of [30, 60, 200]) assert.equal(stepsOf(notches, intervalMs).length, 10);
  const count = (eventOf) => {
    const wheel = new WheelSteps();
    return notches.filter((pixels, at) => wheel.step({ deltaMode: 0, ...eventOf(pixels, at) }))
      .length;
  };
  assert.equal(
    count((deltaY, at) => ({ deltaY, wheelDelta: -120, timeStamp: at * 12 })),
    10,
  );
  assert.equal(
    count((deltaX, at) => ({ deltaX, deltaY: 0, shiftKey: true, timeStamp: at * 60 })),
    10,
  );
  assert.equal(
    count((deltaX, at) => ({ deltaX, deltaY: 0, timeStamp: at * 60 })),
    0,
  );
});

test("a gentle stroke of a trackpad is one step", () => {
  assert.deepEqual(stepsOf(Array(30).fill(-2), 16), [-1]);
});

test("a hard swipe of a trackpad is a few steps, not one for each event", () => {
  const swipe = [3, 12, 40, ...Array.from({ length: 37 }, (_, index) => 150 * 0.9 ** index)];
  assert.deepEqual(stepsOf(swipe, 16), [1, 1, 1, 1]);
});

test("a leap back across the window is a warp, and a fast flick is not", () => {
  const move = (movementX, timeStamp) => ({ movementX, movementY: 0, timeStamp });
  assert.equal(isCursorWarp(move(12, 0), move(-600, 8), 1280, 720), true);
  assert.equal(isCursorWarp(move(12, 0), move(600, 8), 1280, 720), false);
  assert.equal(isCursorWarp(move(12, 0), move(-90, 8), 1280, 720), false);
  assert.equal(isCursorWarp(move(12, 0), move(-600, 300), 1280, 720), false);
});
