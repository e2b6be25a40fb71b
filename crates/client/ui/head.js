// Runs before the first paint, so that no page flashes in the wrong theme.
try {
  /** @type {{theme?: string, four_colour?: boolean}} */
  const settings = JSON.parse(localStorage.getItem("spades.settings") ?? "{}");
  document.documentElement.dataset.theme = settings.theme ?? "auto";
  document.documentElement.dataset.suits = settings.four_colour ? "four" : "two";
} catch {
  // Storage is blocked or unreadable: the page follows the system's theme.
}
