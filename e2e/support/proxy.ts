import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "node:tls";

/** The name in every proxy's certificate, which no browser trusts. */
export const NAME = "spades.test";

export interface Proxy {
  stop(): Promise<void>;
}

/** A port that was free on loopback a moment ago. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Runs a file of `deploy/` over HTTPS on loopback, changing only the site's name and the upstream's port. */
export async function startProxy(file: string, port: number, upstreams: string[]): Promise<Proxy> {
  const dir = mkdtempSync(join(tmpdir(), "spades-proxy-"));
  const site = `${NAME}:${port}`;
  const copy = join(dir, file);
  const shipped = readFileSync(resolve(import.meta.dirname, "../../deploy", file), "utf8");
  writeFileSync(copy, shipped.replace(/^(spades\.)?example\.org /m, `${site} `).replace("127.0.0.1:7233", upstreams[0]));

  const [program, ...args] = file.startsWith("nginx") ? nginx(dir, copy, port) : CADDY;
  const settings = { SPADES_CADDYFILE: copy, SPADES_SITE: site, SPADES_UPSTREAMS: upstreams.join(" ") };
  const env = { ...process.env, ...settings, XDG_CONFIG_HOME: dir, XDG_DATA_HOME: dir };
  const child = spawn(program, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  await once(child, "spawn");
  const closed = once(child, "close");
  const stop = async (): Promise<void> => {
    // Caddy would wait for open connections.
    child.kill("SIGKILL");
    await closed;
    rmSync(dir, { recursive: true, force: true });
  };

  const deadline = Date.now() + 30_000;
  while (!(await speaksTls(port))) {
    if (child.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`${program} did not start with ${file}:\n${log}`);
    }
    await sleep(50);
  }
  return { stop };
}

const CADDY = ["caddy", "run", "--adapter", "caddyfile", "--config", join(import.meta.dirname, "Caddyfile.loopback")];

/** Writes the `server` block that a host would have, and gives the command that runs it. */
function nginx(dir: string, included: string, port: number): string[] {
  const certify = `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=${NAME} -keyout key.pem -out cert.pem`;
  execFileSync("openssl", certify.split(" "), { cwd: dir, stdio: "pipe" });
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(dir, "main.conf"),
    `daemon off;
    master_process off;
    ${process.getuid?.() === 0 ? "user root;" : ""}
    pid nginx.pid;
    events {}
    http {
      access_log off;
      ${folders.join(" ")}
      server {
        listen 127.0.0.1:${port} ssl;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        include "${included}";
      }
    }`,
  );
  return ["nginx", "-e", "stderr", "-p", dir, "-c", join(dir, "main.conf")];
}

/** Caddy listens before it has made its certificate. */
async function speaksTls(port: number): Promise<boolean> {
  const socket = connect({ host: "127.0.0.1", port, servername: NAME, rejectUnauthorized: false });
  try {
    await once(socket, "secureConnect");
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
