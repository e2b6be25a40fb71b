import { Builder, type WebDriver } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import remote from "selenium-webdriver/remote/index.js";

export interface Session {
  driver: WebDriver;
  end(): Promise<void>;
}

/** Needs a display, which `xvfb-run` gives it. */
async function startWebKit(): Promise<Session> {
  const port = await findFreePort();
  const service = new remote.DriverService("WebKitWebDriver", { loopback: true, port, args: [`--port=${port}`] });
  const builder = new Builder().usingServer(await service.start()).withCapabilities({ browserName: "MiniBrowser" });
  const driver = builder.build();
  return { driver, end: () => driver.quit().finally(() => service.kill()) };
}

async function startFirefox(): Promise<Session> {
  const options = new firefox.Options();
  options.addArguments("--headless");
  // With a driver named, Selenium downloads none.
  const builder = new Builder().forBrowser("firefox").setFirefoxService(new firefox.ServiceBuilder("geckodriver"));
  const driver = await builder.setFirefoxOptions(options).build();
  return { driver, end: () => driver.quit() };
}

export const BROWSERS: Record<string, () => Promise<Session>> = { WebKit: startWebKit, Firefox: startFirefox };
