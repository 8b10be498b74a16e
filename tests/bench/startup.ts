// Compares the server's start-up time and idle memory with those of agent-device, another MCP server for mobile apps.
import { join } from "node:path";
import { releaseCommand } from "../../.scripts/release.ts";
import { tempFolder } from "../support/folder.ts";
import { installServer } from "../support/install.ts";
import { startServer } from "../support/process.ts";
import { sleep } from "../support/time.ts";
import { median, ratio, readMemory } from "./measure.ts";

async function startOnce(command, env, idleMs) {
  const start = performance.now();
  await using server = await startServer(command, { env });
  const ms = performance.now() - start;
  await sleep(idleMs);
  const megabytes = readMemory(server);
  await server.end("SIGTERM");
  return { ms, megabytes };
}

export async function startup() {
  using home = tempFolder();
  const agentDevice = join(
    await installServer("agent-device"),
    "node_modules",
    "agent-device",
    "bin",
    "agent-device.mjs",
  );
  const servers = [[releaseCommand(), {}], [["node", agentDevice, "mcp"], {
    AGENT_DEVICE_NO_UPDATE_NOTIFIER: "1",
    HOME: home.path,
  }]];
  const runs = [[], []];
  for (let round = 0; round < 29; round++) {
    for (const [i, [command, env]] of servers.entries()) {
      runs[i].push(await startOnce(command, env, round >= 20 ? 2000 : 0));
    }
  }
  // The first two rounds fill the code caches, and the last nine wait until the server is idle.
  const times = runs.map((each) => median(each.slice(2).map(({ ms }) => ms)));
  const sizes = runs.map((each) => median(each.slice(20).map(({ megabytes }) => megabytes)));
  return [
    ratio("Spawn to initialize, against agent-device", ...times, "ms", 0.8),
    ratio("Idle memory, against agent-device", ...sizes, "MB", 1.2),
  ];
}
