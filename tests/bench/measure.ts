import { releaseCommand } from "../../.scripts/release.ts";
import { startServer } from "../support/process.ts";

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function timed(run) {
  const start = performance.now();
  await run();
  return performance.now() - start;
}

/** Runs the contenders in turn, round after round, so that a busy moment slows them all alike. Gives each one's median. */
export async function interleaved(rounds, warmUps, contenders) {
  const times = contenders.map(() => []);
  for (let round = -warmUps; round < rounds; round++) {
    for (const [i, run] of contenders.entries()) {
      const ms = await timed(run);
      if (round >= 0) times[i].push(ms);
    }
  }
  return times.map(median);
}

/** In MB: `VmRSS` is resident now, `VmHWM` the most so far. */
export function memoryOf({ pid }, field = "VmRSS") {
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(Deno.readTextFileSync(`/proc/${pid}/status`))[1]) / 1024;
}

/** The bundle as released, attached to the mock's session. A failed call ends the benchmark. */
export async function startRelease(mock, command = releaseCommand()) {
  const server = await startServer([...command, "--url", mock.url]);
  await server.ok("connect_to_session");
  return server;
}

export function ratio(measure, ours, theirs, unit, most) {
  return {
    measure,
    value: ours / theirs,
    most,
    detail: `${ours.toFixed(1)} ${unit} against ${theirs.toFixed(1)} ${unit}`,
  };
}
