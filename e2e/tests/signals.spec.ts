import { makeTable } from "../support/friends.ts";
import { choosePreset } from "../support/pad.ts";
import { SIZES, SOUTH, button, fromMenu, openRecord, savedRecord } from "../support/table.ts";
import { expect, expectAccessible, test } from "../support/test.ts";

test.use({ viewport: SIZES.small });

test("signals outlast a change of preset, and are shown with the rules but not on a new pad", async ({ page, site }) => {
  const fold = page.getByRole("button", { name: /^Signals/ });
  const signal = (name: string) => page.getByRole("switch", { name });
  await openRecord(page, SOUTH.toBid);
  await fromMenu(page, "New match");
  await expect(fold).toContainText("Off.");
  await fold.click();
  await signal("High-low").check();
  await signal("Big five").check();
  await expect(page.getByRole("button", { name: /^Standard/, pressed: true })).toBeVisible();
  await expectAccessible(page);

  await choosePreset(page, "Jokers");
  await expect(signal("High-low")).toBeChecked();
  await expect(signal("Big five")).toBeHidden();
  await choosePreset(page, "Solo");
  await expect(fold).toBeHidden();
  await choosePreset(page, "Standard");
  await expect(fold).toContainText("High-low, Big five.");
  await button(page, "Confirm").click();

  await page.getByRole("button", { name: /^Standard rules in force with signals/ }).click();
  const rules = page.getByRole("dialog");
  await expect(rules.getByText(/^High-low:/)).toBeInViewport();
  await expect(rules).not.toContainText("Top of a sequence");
  const saved = await savedRecord(page);
  expect(saved).toMatchObject({ rules: { high_low: true, big_five: true } });
  expect(saved).not.toHaveProperty("rules.top_of_sequence");
  await rules.getByRole("link", { name: "Print for real cards" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Standard with signals");
  await expect(page.getByText(/^Big five:/)).toBeVisible();

  await page.goto("pad.html");
  await expect(page.getByRole("button", { name: /^All options/ })).toBeVisible();
  await expect(fold).toBeHidden();

  await makeTable(page, site, "Ana", { top_of_sequence: true });
  await expect(page.getByText("Signals: Top of a sequence.")).toBeVisible();
});
