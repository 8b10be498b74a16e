// The one definition of what the program may touch. The sandbox, the build, `config` and `doctor` all derive from it.
import { grantablePath } from "../core/grant.ts";
import { parseServerUrl, portOf } from "../webdriver/address.ts";
import type { Job } from "./command.ts";
import { VARIABLE_PREFIX, VARIABLES } from "./options.ts";

/** What one run needs. It never needs to write, run a program, use FFI or ask about the system. */
export interface Scope {
  read: string[];
  net: string[];
  env: string[];
}

const LOOPBACK: string[] = ["127.0.0.0/8", "localhost", "[::1]"];

/** NO_PROXY is set for an instant, to keep loopback traffic from a proxy. A run that is refused it still starts. */
export const ONLINE_VARIABLES: string[] = [...VARIABLES, "NO_PROXY"];

/** For the bundle and the executables. Paths and hosts are known only at run time, so the sandbox narrows these. */
export const RELEASE_FLAGS: string[] = [
  "--no-config",
  "--no-prompt",
  "--allow-read",
  "--allow-net",
  flagFor("env", ONLINE_VARIABLES),
  "--unstable-worker-options",
];

export function hostOf(serverUrl: string): string {
  const url = parseServerUrl(serverUrl);
  return `${url.hostname}:${portOf(url)}`;
}

/** Where the recorder of this run listens, if it has one. */
function recorderHost({ name, operands, config }: Job): string | undefined {
  const port = name === "watch" ? Number(operands[0] ?? config.watch) : name === undefined ? config.watch : undefined;
  return port && Number.isInteger(port) && port > 0 && port < 65536 ? `127.0.0.1:${port}` : undefined;
}

export function scopeOf(job: Job): Scope {
  const { name, operands: [source], flags, config } = job;
  const server = hostOf(config.url);
  const scope = (read: (string | false | undefined)[], net: (string | undefined)[]): Scope => ({
    read: read.filter((path): path is string => Boolean(path)),
    net: net.filter((host) => host !== undefined),
    env: net.length > 0 ? ONLINE_VARIABLES : VARIABLES,
  });
  switch (name) {
    case undefined:
    case "doctor":
      return scope([!config.capsJson && config.capsFile, config.screens], [...LOOPBACK, server, recorderHost(job)]);
    case "watch":
      return scope([], [server, recorderHost(job)]);
    case "tree":
    case "locators":
    case "check":
      return scope([source !== "live" && source, flags.from, flags.baseline], source === "live" ? [server] : []);
    default:
      return scope([], []);
  }
}

/** Never prompts. `prompt` means that no flag mentions it. */
export function stateOf(kind: keyof Scope, item?: string): Deno.PermissionState {
  const key = { read: "path", net: "host", env: "variable" }[kind];
  try {
    return Deno.permissions.querySync({ name: kind, [key]: item }).state;
  } catch {
    // Deno cannot parse the item, so nothing can grant it.
    return "prompt";
  }
}

export function flagFor(kind: keyof Scope, items: string[]): string {
  const asWildcard = (name: string) => name.startsWith(VARIABLE_PREFIX) ? `${VARIABLE_PREFIX}*` : name;
  const values = kind === "read" ? items.map(grantablePath) : kind === "env" ? items.map(asWildcard) : items;
  return `--allow-${kind}=${[...new Set(values)].join(",")}`;
}

/** The flags under which `deno run` gives the source exactly this scope. */
export function flagsFor({ read, net, env }: Scope): string[] {
  const isCovered = (host: string) => net.includes(LOOPBACK[0]) && /^(127\.[\d.]+|localhost|\[::1\]):\d+$/.test(host);
  const lists = [["read", read], ["net", net.filter((host) => !isCovered(host))], ["env", env]] as const;
  return ["--no-prompt", ...lists.filter(([, items]) => items.length > 0).map(([kind, items]) => flagFor(kind, items))];
}
