import { releaseCommand } from "../../.scripts/release.ts";
import { startServer } from "../support/process.ts";

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function timeOnce(run) {
  const start = performance.now();
  await run();
  return performance.now() - start;
}

/** Times the tasks in turn, round after round, so that a busy machine slows them all alike. Returns their medians. */
export async function timeInterleaved(rounds, warmUps, tasks) {
  const times = tasks.map(() => []);
  for (let round = -warmUps; round < rounds; round++) {
    for (const [i, run] of tasks.entries()) {
      const ms = await timeOnce(run);
      if (round >= 0) times[i].push(ms);
    }
  }
  return times.map(median);
}

/** Reads a process's memory in MB. `VmRSS` is the current resident size, and `VmHWM` is its peak. */
export function readMemory({ pid }, field = "VmRSS") {
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(Deno.readTextFileSync(`/proc/${pid}/status`))[1]) / 1024;
}

/** Starts the release bundle and attaches it to the mock's session. A failed call ends the benchmark. */
export async function startRelease(mock, command = releaseCommand()) {
  const server = await startServer([...command, "--url", mock.url]);
  await server.ok("connect_to_session");
  return server;
}

/** Returns a result whose value is `measured` divided by `baseline`. */
export function ratio(measure, measured, baseline, unit, limit) {
  return {
    measure,
    value: measured / baseline,
    limit,
    detail: `${measured.toFixed(1)} ${unit} against ${baseline.toFixed(1)} ${unit}`,
  };
}
