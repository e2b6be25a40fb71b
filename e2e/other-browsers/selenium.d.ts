// Parts of Selenium that its published types lack under these paths.

declare module "selenium-webdriver/net/portprober.js" {
  export function findFreePort(): Promise<number>;
}

declare module "selenium-webdriver/remote/index.js" {
  export class DriverService {
    constructor(executable: string, options: { loopback: boolean; port: number; args: string[] });
    start(): Promise<string>;
    kill(): Promise<void>;
  }
}
