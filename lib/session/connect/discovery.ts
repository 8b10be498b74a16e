import { type Call, startCall, timeLeft } from "../../core/call.ts";
import { UserError } from "../../core/errors.ts";
import { asArray, asObject, asText, isObject, type JsonObject } from "../../core/json.ts";
import { redactUrls } from "../../core/redact.ts";
import { oneLine } from "../../core/text.ts";
import { hasCode, isCommandFailure, orNothing } from "../../webdriver/errors.ts";
import type { Server } from "../../webdriver/server.ts";

export interface ListedSession {
  id: string;
  /** Without the `appium:` prefix. */
  capabilities: JsonObject;
  /** Epoch milliseconds. */
  created?: number;
}

export interface Listing {
  /** At the base path that answered. */
  server: Server;
  isGrid: boolean;
  version?: string;
  /** Newest first; undefined when the server refuses to list them. */
  sessions?: ListedSession[];
}

export const DISCOVERY_FLAG = "--allow-insecure='*:session_discovery'";
/** These routes never wait for a device, so a longer silence is a hung server. */
const LISTING_MS = 10_000;

export function plainCapabilities(value: unknown): JsonObject {
  const entries = Object.entries({ ...asObject(value), ...asObject(asObject(value)["appium:options"]) });
  return Object.fromEntries(entries.map(([key, inner]) => [key.replace(/^appium:/, ""), inner]));
}

function toSessions(entries: unknown[]): ListedSession[] {
  return entries.map(asObject).flatMap(({ id, sessionId, capabilities, created, start }) => {
    const key = id ?? sessionId;
    const time = typeof created === "number" ? created : Date.parse(asText(start));
    return typeof key === "string"
      ? [{ id: key, capabilities: plainCapabilities(capabilities), created: time || undefined }]
      : [];
  }).reverse().sort((a, b) => (b.created ?? 0) - (a.created ?? 0));
}

async function listAt(server: Server, signal: AbortSignal): Promise<Listing | undefined> {
  const status = await server.send("GET", "status", { signal }).catch(orNothing);
  const { nodes, build } = asObject(status);
  if (Array.isArray(nodes)) {
    const slots = nodes.flatMap((node) => asArray(asObject(node).slots));
    return { server, isGrid: true, sessions: toSessions(slots.map((slot) => asObject(slot).session)) };
  }
  const { version } = asObject(build);
  const listing: Listing = {
    server,
    isGrid: false,
    version: typeof version === "string" ? oneLine(version, 30) : undefined,
  };
  let isWebDriver = isObject(status);
  for (const route of ["appium/sessions", "sessions"]) {
    try {
      const entries = await server.send("GET", route, { signal });
      if (Array.isArray(entries)) return { ...listing, sessions: toSessions(entries) };
    } catch (error) {
      // A cloud may refuse the listing alone, to an account that it otherwise serves.
      if (!isCommandFailure(error) && !(isWebDriver && hasCode(error, "refused"))) throw error;
      isWebDriver ||= error.message.includes("session_discovery");
    }
  }
  return isWebDriver ? listing : undefined;
}

/** Asks Appium 2, Appium 3 or a Grid, at the given base path and then the other usual one. */
export async function listSessions(server: Server, call: Call): Promise<Listing> {
  using brief = startCall(call.clock, Math.min(LISTING_MS, timeLeft(call) - 10), call.signal);
  const listing = await listAt(server, brief.signal) ?? await listAt(server.otherBase(), brief.signal);
  if (listing) return listing;
  throw new UserError(
    `What answers at ${server.address} is not a WebDriver server, at ${server.otherBase().address} either`,
    "set --url (MCP_APPIUM_URL) to the Appium server's address and base path",
  );
}

export function deviceOf(capabilities: JsonObject): string | undefined {
  const { udid, deviceUDID } = capabilities;
  return [udid, deviceUDID].find((value): value is string => typeof value === "string" && !/^(auto)?$/i.test(value));
}

/** Platform, device and app. Only these capabilities are ever shown, since others may be credentials. */
export function describeCapabilities(capabilities: JsonObject): string {
  const text = (...values: unknown[]) =>
    [...new Set(values.filter((value) => typeof value === "string" && value !== ""))].join(" ");
  const { platformName, platformVersion, automationName, deviceName, deviceModel } = capabilities;
  const { appPackage, bundleId, browserName, app } = capabilities;
  const parts = [
    text(platformName, platformVersion, automationName),
    text(deviceModel ?? deviceName, deviceOf(capabilities)),
    // The query of an app's download link is mostly its key.
    text(appPackage || bundleId || browserName || app).replace(/(:\/\/[^?#]*)[?#].*/s, "$1"),
  ];
  return parts.filter(Boolean).map((part) => oneLine(redactUrls(part), 120)).join(", ") || "unknown platform";
}

export function describeListed({ id, capabilities, created }: ListedSession): string {
  const minutes = created === undefined ? undefined : Math.max(0, Math.round((Date.now() - created) / 60_000));
  return `${oneLine(id, 100)}: ${describeCapabilities(capabilities)}${
    minutes === undefined ? "" : `, started ${minutes} min ago`
  }`;
}

/** A session by its id, which needs no listing. Its capabilities are empty if no route gives them. */
export async function findSession(
  given: Server,
  id: string,
  call: Call,
): Promise<{ server: Server; session: ListedSession }> {
  const unknown = new UserError(
    `There is no session ${oneLine(id, 100)} at ${given.address}: it has ended, or the id is wrong`,
    "call connect_to_session with no argument to look for running ones",
  );
  if (/^\.*$/.test(id)) throw unknown;
  for (const server of [given, given.otherBase()]) {
    for (const route of ["/appium/capabilities", "", "/timeouts", "/window/rect", "/source"]) {
      let value: unknown;
      try {
        value = await server.send("GET", `session/${encodeURIComponent(id)}${route}`, { signal: call.signal });
      } catch (error) {
        if (hasCode(error, "invalid session id")) throw unknown;
        orNothing(error);
        continue;
      }
      const givesCapabilities = route === "" || route === "/appium/capabilities";
      if (givesCapabilities && !isObject(value)) continue;
      const capabilities = givesCapabilities
        ? plainCapabilities(asObject(value).capabilities ?? value)
        : await listSessions(server, call).then(
          ({ sessions }) => sessions?.find((each) => each.id === id)?.capabilities,
          () => ({}),
        );
      return { server, session: { id, capabilities: capabilities ?? {} } };
    }
  }
  // Names a server that is no WebDriver server as the cause.
  await listSessions(given, call);
  throw unknown;
}
