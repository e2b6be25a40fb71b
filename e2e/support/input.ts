import type { Locator, Page } from "@playwright/test";

export interface Point {
  x: number;
  y: number;
}

export interface Finger {
  press(at: Point): Promise<unknown>;
  slide(to: Point): Promise<unknown>;
  release(): Promise<unknown>;
  /** `ms` counts from when the finger was made. */
  tap(at: Point, ms: number): Promise<unknown>;
}

/** A second tap on one spot is ignored for this long, and so is a second Enter on a card. */
const DOUBLE_TAP_MS = 250;

/** Lets the next press be a new one, and not the second half of a double tap. */
export const pause = (page: Page): Promise<void> => page.waitForTimeout(DOUBLE_TAP_MS + 10);

/** A finger whose taps carry the times given, however slow the machine is. */
export async function finger(page: Page): Promise<Finger> {
  await pause(page);
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  const send = (type: "touchStart" | "touchMove" | "touchEnd", touchPoints: Point[], ms?: number) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: ms === undefined ? ms : start + ms / 1000 });
  return {
    press: (at) => send("touchStart", [at]),
    slide: (to) => send("touchMove", [to]),
    release: () => send("touchEnd", []),
    tap: (at, ms) => send("touchStart", [at], ms).then(() => send("touchEnd", [], ms + 10)),
  };
}

/** Two taps 120 ms apart by their own times. The second waits for `between`, so that it meets what the first brought. */
export async function doubleTap(page: Page, at: Point, between: () => Promise<unknown>): Promise<void> {
  const touch = await finger(page);
  await touch.tap(at, 0);
  await between();
  await touch.tap(at, 120);
}

/** The same with the Enter key. */
export async function doubleEnter(page: Page, between: () => Promise<unknown>): Promise<void> {
  await pause(page);
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  const enter = async (timestamp: number) => {
    const key = { key: "Enter", code: "Enter", windowsVirtualKeyCode: 13, timestamp };
    await session.send("Input.dispatchKeyEvent", { type: "keyDown", text: "\r", ...key });
    await session.send("Input.dispatchKeyEvent", { type: "keyUp", ...key });
  };
  await enter(start);
  await between();
  await enter(start + 0.12);
}

/** Whether a tap at a point would reach this element. */
export function isUnder(target: Locator, at: Point): Promise<boolean> {
  return target.evaluateAll((all, { x, y }) => all.some((each) => each.contains(document.elementFromPoint(x, y))), at);
}
