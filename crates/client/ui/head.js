// Runs before the first paint, so that no page flashes in the wrong theme.
try {
  document.documentElement.toggleAttribute("data-public", document.cookie.includes("spades-public=1"));
  /** @type {{theme?: string, four_colour?: boolean, felt?: string, back?: string}} */
  const settings = JSON.parse(localStorage.getItem("spades.settings") ?? "{}");
  document.documentElement.dataset.theme = settings.theme ?? "auto";
  document.documentElement.dataset.felt = settings.felt ?? "green";
  document.documentElement.dataset.back = settings.back ?? "red";
  document.documentElement.dataset.suits = settings.four_colour ? "four" : "two";
} catch {
  // Storage is blocked or unreadable: the page follows the system's theme.
}

// The bar's menu. The listeners are on the window, since the body does not exist yet.
{
  // Without this mark, the style sheet opens the menu on hover and focus.
  document.documentElement.dataset.scripted = "";

  const button = () => document.getElementById("menu-button");
  const isOpen = () => button()?.getAttribute("aria-expanded") === "true";
  const setOpen = (/** @type {boolean} */ open) => button()?.setAttribute("aria-expanded", `${open}`);
  const isIn = (/** @type {EventTarget | null} */ target, /** @type {string} */ selector) =>
    target instanceof Element && target.closest(selector) !== null;
  const closeToButton = () => {
    setOpen(false);
    button()?.focus();
  };

  // A tap outside lands on `.site-menu::before`, which covers the page while the menu is open.
  addEventListener("click", ({ target }) => {
    if (isIn(target, "#menu-button")) setOpen(!isOpen());
    else if (isIn(target, "#menu .item")) closeToButton();
    else if (!isIn(target, "#menu")) setOpen(false);
  }, true);
  addEventListener("keydown", (event) => {
    if (!isOpen()) return;
    // The table's shortcuts must not act behind the menu.
    event.stopImmediatePropagation();
    if (event.key === "Escape") closeToButton();
  }, true);
  addEventListener("focusin", ({ target }) => {
    if (!isIn(target, ".site-menu")) setOpen(false);
  });
  addEventListener("popstate", () => setOpen(false));
}
