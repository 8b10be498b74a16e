// From what a command needs to Deno's permissions. The sandbox, the build, `config` and `doctor` all derive from it.
import type { Config } from "../core/config.ts";
import { usageError } from "../core/errors.ts";
import { grantablePath } from "../core/grant.ts";
import { hostOf } from "../webdriver/address.ts";
import { VARIABLE_PREFIX, VARIABLES } from "./options.ts";

/** What one run needs. It never needs to run a program, use FFI or ask about the system. */
export interface Scope {
  read: string[];
  /** The record folder, at most. */
  write: string[];
  net: string[];
  env: string[];
}

/** NO_PROXY is set for an instant, to keep loopback traffic from a proxy. A run that is refused it still starts. */
export const ONLINE_VARIABLES: string[] = [...VARIABLES, "NO_PROXY"];

const V8_FLAGS = [
  // V8 otherwise lets about 80 MB of garbage gather between collections. Neither flag limits what the heap can hold.
  "--max-semi-space-size=4",
  "--heap-growing-percent=60",
  // At V8's own 400, code that runs only at the start is optimised too, which brings up to 3 MB of compiler into memory.
  "--invocation-count-for-maglev=700",
];

/** For the bundle and the executables. Paths and hosts are known only at run time, so the sandbox narrows these. */
export const RELEASE_FLAGS: string[] = [
  "--no-config",
  "--no-prompt",
  "--allow-read",
  "--allow-write",
  "--allow-net",
  flagFor("env", ONLINE_VARIABLES),
  "--unstable-worker-options",
  `--v8-flags=${V8_FLAGS}`,
];

const LOOPBACK = ["127.0.0.0/8", "localhost", "[::1]"];

type Items = (string | false | undefined)[];

/** `record` is a record folder to write to, and so to read. */
export function scopeOf(read: Items, net: Items, record?: string): Scope {
  const given = (items: Items) => items.filter((item): item is string => Boolean(item));
  return {
    read: given([...read, record]),
    write: given([record]),
    net: given(net),
    env: net.some(Boolean) ? ONLINE_VARIABLES : VARIABLES,
  };
}

export function recorderHost(port = 0): string | false {
  return Number.isInteger(port) && port > 0 && port < 65536 && `127.0.0.1:${port}`;
}

export function serverScope({ capsJson, capsFile, screens, tests, url, watch, record }: Config): Scope {
  return scopeOf([!capsJson && capsFile, screens, tests], [...LOOPBACK, hostOf(url), recorderHost(watch)], record);
}

/** Never prompts. `prompt` means that no flag mentions it. */
export function stateOf(kind: keyof Scope, item?: string): Deno.PermissionState {
  const key = { read: "path", write: "path", net: "host", env: "variable" }[kind];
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
export function flagsFor({ read, write, net, env }: Scope): string[] {
  // For reading, such a path goes by a folder above it. That is too much to grant for writing.
  if (write.some((path) => path.includes(","))) {
    throw usageError("Deno's flags cannot name a record folder whose path has a comma", "choose another folder");
  }
  const isCovered = (host: string) => net.includes(LOOPBACK[0]) && /^(127\.[\d.]+|localhost|\[::1\]):\d+$/.test(host);
  const lists = [["read", read], ["write", write], ["net", net.filter((host) => !isCovered(host))], [
    "env",
    env,
  ]] as const;
  return ["--no-prompt", ...lists.filter(([, items]) => items.length > 0).map(([kind, items]) => flagFor(kind, items))];
}
