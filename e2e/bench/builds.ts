import { startServer } from "../support/server.ts";
import { test as base } from "../support/test.ts";
import { median, spread } from "./measure.ts";

export interface Build {
  name: string;
  url: string;
}

/** `builds` is this build, and then the binary that `SPADES_BASELINE` names, if it names one. */
export const test = base.extend<object, { builds: Build[] }>({
  builds: [
    async ({ site }, use) => {
      const binary = process.env.SPADES_BASELINE;
      const baseline = binary ? await startServer([], 0, binary) : undefined;
      await use([{ name: "this build", url: site }, ...(baseline ? [{ name: "baseline", url: baseline.url }] : [])]);
      await baseline?.stop();
    },
    { scope: "worker" },
  ],
});

/** Times the builds by turns, so that a change in the machine's speed falls on both, and prints the result. */
export async function compare(
  what: string,
  builds: Build[],
  rounds: number,
  time: (build: Build, round: number) => Promise<number[]>,
): Promise<void> {
  const times = new Map(builds.map((build) => [build, [] as number[]]));
  for (let round = 0; round < rounds; round++) {
    for (const build of round % 2 ? builds.toReversed() : builds) times.get(build)?.push(...(await time(build, round)));
  }
  for (const [{ name }, ms] of times) console.log(`${what}, ${name}: ${spread(ms, "ms")}`);
  const [own, baseline] = [...times.values()].map(median);
  if (baseline) console.log(`${what}: the median is ${((100 * own) / baseline).toFixed(0)}% of the baseline's`);
}
