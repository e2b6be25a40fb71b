// Looking at something on a pad, or trying it and going back, changes nothing that was entered.
import type { Page } from "@playwright/test";
import { pause } from "../support/input.ts";
import { board, choosePreset, dock, enterHand, exported, fill, fromPadMenu, startPad, stepper } from "../support/pad.ts";
import { SIZES, button } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

test.use({ viewport: SIZES.small });

const scores = (page: Page) => board(page).locator("b");
const dialog = (page: Page) => page.getByRole("dialog");
const choose = (page: Page, name: string) => dialog(page).getByRole("radio", { name }).check();

test("a Nil stepped away and back keeps its tricks, and a look by side keeps each bid", async ({ page }) => {
  await startPad(page);
  await enterHand(page, ["Nil", 3, 4, 3], [2, 3, 5, 3]);
  await enterHand(page, [6, 1, 1, 4], [6, 1, 2, 4]);
  await expect(scores(page)).toHaveText(["14", "110"]);
  const before = await exported(page, "Export CSV");

  await button(page, "Correct hand 1").click();
  await choose(page, "Bids");
  await fill(dialog(page), "bid", { South: 1 });
  await expect(scores(page)).not.toHaveText(["14", "110"]);
  await fill(dialog(page), "bid", { South: "Nil" });
  await button(page, "Done").click();
  await expect(scores(page)).toHaveText(["14", "110"]);

  for (const view of ["By side", "By player"]) {
    await button(page, "Correct hand 2").click();
    await choose(page, view);
    await choose(page, "Bids");
    await choose(page, view);
    if (view === "By player") await expect(dialog(page).locator(".pad-tile output")).toHaveText(["1", "1", "4", "6"]);
    await button(page, "Done").click();
  }
  expect(await exported(page, "Export CSV")).toBe(before);
});

test("a bid corrected to Nil on a hand counted by side asks what that player took", async ({ page }) => {
  await startPad(page);
  await fill(dock(page), "bid", { South: 1, North: 5 });
  await button(page, "Enter tricks").click();
  await fill(dock(page), "tricks", { "South & North": 7 });
  await button(page, "Score hand").click();
  await button(page, "Correct hand 1").click();
  await choose(page, "Bids");
  await fill(dialog(page), "bid", { South: "Nil" });
  await expect(scores(page)).toHaveText(["0", "0"]);
  await expectAccessible(page);
  await dialog(page).getByRole("combobox", { name: "How many tricks did South take?" }).selectOption("2");
  await expect(scores(page)).toHaveText(["−48", "60"]);
});

test("other rules tried and given up keep the bids and past Nils, and other seats are only refused", async ({ page }) => {
  await startPad(page);
  await enterHand(page, ["Nil", 3, 4, 3], [0, 3, 7, 3]);
  await fill(dock(page), "bid", { South: 6, West: 1, North: 1, East: 4 });
  await fromPadMenu(page, "Names and rules");
  await choosePreset(page, "Jokers");
  await choosePreset(page, "Standard");
  await page.getByRole("radiogroup", { name: "Players" }).getByRole("radio", { name: "3" }).click();
  await expect(page.getByText("The seats can’t change once hands are written.")).toBeVisible();
  await expect(page.getByText("Everyone now plays solo")).toHaveCount(0);
  await button(page, "Dismiss").click();
  await button(page, "Done").click();
  await expect(scores(page)).toHaveText(["143", "60"]);
  await expect(dock(page).locator(".pad-tile output")).toHaveText(["1", "1", "4", "6"]);
});

test("a renege tapped twice is one, and its row says so", async ({ page }) => {
  await startPad(page);
  await button(page, "Enter tricks").click();
  await fill(dock(page), "tricks", { "South & North": 7 });
  await button(page, "Adjust").click();
  await button(page, "Renege by South & North").dblclick();
  await expect(page.getByLabel("Reason")).toHaveCount(1);
  await pause(page);
  await button(page, "Done").click();
  await button(page, "Score hand").click();
  await expect(page.getByRole("row", { name: /−60/ }).first()).toContainText("Renege");
});

test("a link to rules, opened in a tab that shows a pad, sets up a new pad with them", async ({ page }) => {
  await startPad(page);
  await fill(dock(page), "bid", { South: 5 });
  const first = page.url();
  await page.goto("pad.html#rules=1&preset=jokers");
  await expect(page.getByRole("button", { name: /^Jokers/, pressed: true })).toBeVisible();
  await page.goto("pad.html#rules=1&preset=casual");
  await expect(page.getByRole("button", { name: /^Casual/, pressed: true })).toBeVisible();
  await page.goto(first);
  await expect(stepper(dock(page), "South bid").locator("output")).toHaveText("5");
});

test("five long names are shown whole on a small phone", async ({ page }) => {
  const names = ["Christopher", "Christine", "Christian", "Christabel", "Christiana"];
  await startPad(page, "Five players", names);
  await button(page, "Enter tricks").click();
  await button(page, "Score hand").click();
  await expect(page.getByRole("columnheader")).toContainText(names);
  const cut = await page.locator("main :not(option, .sr-only)").evaluateAll((all) =>
    all
      .filter((each) => each.textContent.startsWith("Christ") && each.clientWidth > 1)
      .filter((each) => each.scrollWidth > each.clientWidth || (!each.children.length && each.scrollHeight > each.clientHeight + 2))
      .map((each) => each.outerHTML),
  );
  expect(cut).toEqual([]);
});
