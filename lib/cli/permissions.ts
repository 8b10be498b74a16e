// Turns a command's scope (the files, hosts and variables that it needs) into Deno's permissions. The sandbox, the
// build, `config` and `doctor` all use this file.
import type { Config } from "../core/config.ts";
import { usageError } from "../core/errors.ts";
import { grantablePath } from "../core/grant.ts";
import { hostOf } from "../webdriver/address.ts";
import { VARIABLE_PREFIX, VARIABLES } from "./options.ts";

/** The permissions that one run needs. No command uses FFI or reads system information. */
export interface Scope {
  read: string[];
  /** The record folder, or nothing. */
  write: string[];
  net: string[];
  env: string[];
  /**
   * True for `run`. Its main thread starts the tests and reads the whole environment. Its recorder may connect to any
   * host, since all of the tests' HTTP passes through it.
   */
  startsTests?: boolean;
}

/** The permissions that a scope grants item by item. */
export const LISTED_KINDS = ["read", "write", "net", "env"] as const;
export type ListedKind = (typeof LISTED_KINDS)[number];

/** The permissions that `run` needs without a limit. */
export const RUN_KINDS = ["net", "env", "run"] as const;

/**
 * The variables of a command that connects to a server. NO_PROXY is set for an instant, so that loopback traffic does
 * not go through a proxy. A command still starts without the permission for NO_PROXY.
 */
const ONLINE_VARIABLES: string[] = [...VARIABLES, "NO_PROXY"];

const V8_FLAGS = [
  // By default, V8 lets about 80 MB of garbage build up between collections. Neither flag limits the heap's size.
  "--max-semi-space-size=4",
  "--heap-growing-percent=60",
  // At the default of 400, V8 also optimises code that runs only at start-up, which costs up to 3 MB of memory.
  "--invocation-count-for-maglev=700",
];

/**
 * The flags that the bundle and the executables start with. The user's paths and hosts are known only at run time, so
 * sandbox/host.ts narrows these permissions before a command runs.
 */
export const RELEASE_FLAGS: string[] = [
  "--no-config",
  "--no-prompt",
  "--allow-read",
  "--allow-write",
  "--allow-net",
  "--allow-env",
  "--allow-run",
  "--unstable-worker-options",
  `--v8-flags=${V8_FLAGS}`,
];

const LOOPBACK = ["127.0.0.0/8", "localhost", "[::1]"];

type Items = (string | false | undefined)[];

/** Builds a scope, skipping the items that are false or undefined. The `record` folder is both read and written. */
export function buildScope(read: Items, net: Items, record?: string): Scope {
  const given = (items: Items) => items.filter((item): item is string => Boolean(item));
  return {
    read: given([...read, record]),
    write: given([record]),
    net: given(net),
    env: net.some(Boolean) ? ONLINE_VARIABLES : VARIABLES,
  };
}

/** The address on which the recorder listens, or false if `port` is not a valid port. */
export function recorderHost(port = 0): string | false {
  return Number.isInteger(port) && port > 0 && port < 65536 && `127.0.0.1:${port}`;
}

export function serverScope({ capsJson, capsFile, screens, tests, url, watch, record }: Config): Scope {
  return buildScope([!capsJson && capsFile, screens, tests], [...LOOPBACK, hostOf(url), recorderHost(watch)], record);
}

/**
 * Asks Deno about a permission, without prompting the user. The state `prompt` means that no flag mentions the item.
 */
export function queryPermission(kind: ListedKind | "run", item?: string): Deno.PermissionState {
  const key = { read: "path", write: "path", net: "host", env: "variable", run: "command" }[kind];
  try {
    return Deno.permissions.querySync({ name: kind, [key]: item }).state;
  } catch {
    // Deno cannot parse the item, so no flag can grant it.
    return "prompt";
  }
}

export function formatPermissionFlag(kind: ListedKind, items: string[]): string {
  const asWildcard = (name: string) => name.startsWith(VARIABLE_PREFIX) ? `${VARIABLE_PREFIX}*` : name;
  const values = kind === "read" ? items.map(grantablePath) : kind === "env" ? items.map(asWildcard) : items;
  return `--allow-${kind}=${[...new Set(values)].join(",")}`;
}

/** Returns the flags that make `deno run` grant exactly this scope. */
export function formatScopeFlags({ read, write, net, env, startsTests }: Scope): string[] {
  // Deno's flags split paths at commas. A path with a comma is granted for reading through a folder above it, but write
  // access to that folder would be too much.
  if (write.some((path) => path.includes(","))) {
    throw usageError("Deno's flags cannot name a record folder whose path has a comma", "choose another folder");
  }
  const isCoveredByLoopback = (host: string) =>
    net.includes(LOOPBACK[0]) && /^(127\.[\d.]+|localhost|\[::1\]):\d+$/.test(host);
  const hosts = net.filter((host) => !isCoveredByLoopback(host));
  const flagFor = (kind: ListedKind, items: string[]) => items.length > 0 ? [formatPermissionFlag(kind, items)] : [];
  return [
    "--no-prompt",
    ...flagFor("read", read),
    ...flagFor("write", write),
    ...startsTests ? RUN_KINDS.map((kind) => `--allow-${kind}`) : [...flagFor("net", hosts), ...flagFor("env", env)],
  ];
}
