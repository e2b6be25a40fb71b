import { writeFileSync } from "node:fs";
import { By, until, type WebDriver, type WebElement } from "selenium-webdriver";
import { exportSite, StaticHost } from "../support/static-host.ts";
import { expect, siteTest as test } from "../support/test.ts";
import { BROWSERS } from "./drivers.ts";

const PATIENCE_MS = 60_000;
/** Longer than the time in which a second tap on one spot is ignored. */
const BETWEEN_TAPS_MS = 300;

const named = (name: string): By => By.xpath(`//button[@aria-label="${name}" or normalize-space()="${name}"]`);
const find = (driver: WebDriver, what: By): Promise<WebElement> => driver.wait(until.elementLocated(what), PATIENCE_MS);
const texts = (driver: WebDriver, selector: string): Promise<string[]> =>
  driver.executeScript((selector: string) => [...document.querySelectorAll(selector)].map((each) => each.textContent), selector);

async function press(driver: WebDriver, what: By) {
  await driver.sleep(BETWEEN_TAPS_MS);
  await (await find(driver, what)).click();
}

/** The contrast, as WCAG reckons it, between the lightest and darkest pixels where a control has its words. */
async function paintedContrast(driver: WebDriver, control: WebElement): Promise<number> {
  const measure = async (png: string, control: Element) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
    const { x, y, width, height } = control.getBoundingClientRect();
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d")!;
    canvas.drawImage(picture, 0, 0);
    // Clear of the border and of the arrow.
    const { data } = canvas.getImageData(x + 6, y + height / 4, width / 2, height / 2);
    const linear = (at: number) => (data[at] <= 10 ? data[at] / 255 / 12.92 : ((data[at] / 255 + 0.055) / 1.055) ** 2.4);
    const light = (_: unknown, pixel: number) => 0.2126 * linear(4 * pixel) + 0.7152 * linear(4 * pixel + 1) + 0.0722 * linear(4 * pixel + 2);
    const lights = Array.from({ length: data.length / 4 }, light);
    return (Math.max(...lights) + 0.05) / (Math.min(...lights) + 0.05);
  };
  return driver.executeScript(measure, await driver.takeScreenshot(), control);
}

/** WebKit paints a native control in colours of its own, and its screenshots lag behind the page. */
async function expectReadable(driver: WebDriver, selector: string) {
  const contrast = async () => paintedContrast(driver, await find(driver, By.css(selector)));
  await expect.configure({ soft: true }).poll(contrast, { message: `${selector} can be read`, timeout: 10_000 }).toBeGreaterThan(4.5);
}

/** Sizes the page itself, whatever the window has around it. */
async function resize(driver: WebDriver, width: number, height: number) {
  const inner = () => driver.executeScript<number[]>(() => [innerWidth, innerHeight]);
  const [outer, [wide, high]] = [await driver.manage().window().getRect(), await inner()];
  await driver.manage().window().setRect({ width: width + outer.width - wide, height: height + outer.height - high });
  await expect.poll(inner).toEqual([width, height]);
}

async function playHand(driver: WebDriver, site: string) {
  await driver.get(`${site}?pace=instant&key=tests`);
  await press(driver, named("Bid 3"));
  for (let held = 13; held > 0; held--) {
    await expect.poll(async () => (await texts(driver, "button.held")).length).toBe(held);
    await press(driver, By.css(".held.playable:not([aria-disabled])"));
  }
  await find(driver, named("Next hand"));
  const scores = await texts(driver, ".side-score");
  expect(scores).not.toEqual(["0", "0"]);
  await driver.navigate().refresh();
  await expect.poll(() => texts(driver, ".side-score")).toEqual(scores);
}

async function review(driver: WebDriver) {
  await press(driver, named("Review"));
  await find(driver, By.xpath("//h2[contains(., 'Accuracy')]"));
  await press(driver, named("Next trick"));
  await expect.poll(async () => (await texts(driver, ".comment h2")).join()).toMatch(/ bid /);
  await expectReadable(driver, "select[aria-label=Hand]");
  const [stage, comment] = await Promise.all(["The hand", "Comment"].map((name) => driver.findElement(By.css(`[aria-label='${name}']`)).getRect()));
  const beside = comment.x >= stage.x + stage.width || comment.x + comment.width <= stage.x;
  expect.soft(beside, "the comment is beside the hand, and not under it as on a phone").toBe(true);
}

async function scoreOnPad(driver: WebDriver, site: string) {
  await driver.get(`${site}pad.html`);
  for (const name of ["Start scoring", "Enter tricks", "More: South & North tricks", "Score hand"]) await press(driver, named(name));
  const totals = () => texts(driver, "[aria-label=Score] b");
  await expect.poll(totals).toEqual(["61", "60"]);
  await driver.navigate().refresh();
  await expect.poll(totals).toEqual(["61", "60"]);
  await expectReadable(driver, "[aria-label=Score] b");
}

/** Safari fetches a preloaded file again unless the script asks for it in just the same way. */
async function loadOnce(driver: WebDriver) {
  const host = new StaticHost(exportSite());
  await host.start();
  try {
    await driver.get(`${host.url}?pace=instant`);
    await find(driver, named("Bid 3"));
    expect(host.asked.flatMap((name) => /^(app|worker)\.\w+\.wasm$/.exec(name)?.[1] ?? []).sort()).toEqual(["app", "worker"]);
  } finally {
    host.stop();
  }
}

for (const [name, start] of Object.entries(BROWSERS)) {
  test(`${name} plays a hand, reviews it at 1024 px, and keeps score on the pad`, async ({ site }, info) => {
    const { driver, end } = await start();
    try {
      await resize(driver, 1024, 768);
      await test.step("each wasm file is fetched once", () => loadOnce(driver));
      await test.step("a hand", () => playHand(driver, site));
      await test.step("a review", () => review(driver));
      await test.step("the pad", () => scoreOnPad(driver, site));
    } finally {
      await driver.takeScreenshot().then((png) => writeFileSync(info.outputPath("last.png"), png, "base64")).finally(end);
    }
  });
}
