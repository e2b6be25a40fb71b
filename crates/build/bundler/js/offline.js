// Inline in every page. It has the service worker store the site, and reports on that in the menu.

/** Lets Expert's network and the later parts have the connection first. */
const QUIET_MS = 2000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 30_000;

const READY = "Ready to play offline.";
const NOT_YET = "Not ready to play offline yet. Stay connected for a moment.";
const REFUSED = "This browser will not keep Spades for offline play.";
const INSECURE = "Offline play needs an address that starts with https.";

/** A page of the guide has no table to wait for. */
const playable = new Promise((done) => {
  addEventListener("spades:playable", done);
  addEventListener("load", () => document.querySelector("script[type=module]") ?? done(undefined));
});

/** @param {string} text */
function report(text) {
  const status = document.getElementById("offline");
  if (status) status.textContent = text;
}

/** Settles once the site is stored, or this attempt has failed. */
async function store() {
  const registration = await navigator.serviceWorker.register("sw.js");
  const coming = registration.installing ?? registration.waiting;
  while (!registration.active) {
    if (!coming || coming.state === "redundant") throw new Error("the site was not stored");
    await new Promise((changed) => coming.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}

/** @param {number} patience how long to wait after a failure */
async function keepOffline(patience) {
  try {
    const registration = await store();
    report(READY);
    // An installed game may stay open for weeks.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) registration.update().catch(() => {});
    });
  } catch (error) {
    if (error instanceof DOMException && ["SecurityError", "NotSupportedError"].includes(error.name)) {
      return report(REFUSED);
    }
    await new Promise((again) => {
      setTimeout(again, patience);
      addEventListener("online", again, { once: true });
    });
    keepOffline(Math.min(2 * patience, LONGEST_RETRY_MS));
  }
}

addEventListener("DOMContentLoaded", () => {
  if (!isSecureContext) return report(INSECURE);
  if (!navigator.serviceWorker) return report(REFUSED);
  report(navigator.serviceWorker.controller ? READY : NOT_YET);
  playable.then(() => setTimeout(keepOffline, QUIET_MS, FIRST_RETRY_MS));
});
