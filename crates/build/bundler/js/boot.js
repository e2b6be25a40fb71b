// Runs on every page, before its first paint.
(() => {
  /** Lets the page's own downloads finish before the whole site is stored for offline use. */
  const QUIET_MS = 2000;

  async function keepOffline() {
    // The property is missing on an insecure origin, such as a home network's address.
    if (!("serviceWorker" in navigator)) return;
    await navigator.serviceWorker.register("sw.js");
    const registration = await navigator.serviceWorker.ready;
    // An installed game may stay open for weeks.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) registration.update().catch(() => {});
    });
  }

  // With storage blocked, registering fails, and the game plays on while online.
  const soon = () => setTimeout(() => keepOffline().catch(() => {}), QUIET_MS);
  addEventListener("spades:started", soon, { once: true });
  addEventListener("load", () => {
    if (!document.querySelector("script[type=module]")) soon();
  });

  // A script that failed to arrive or to parse cannot speak for itself.
  addEventListener(
    "error",
    () => {
      const message = document.getElementById("splash-message");
      if (message) message.textContent = "Spades did not load. Check your connection and reload.";
    },
    true,
  );
})();
