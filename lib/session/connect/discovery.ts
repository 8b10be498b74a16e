// Lists a server's sessions, and finds a session by its id.
import { type Call, startCall, timeLeft } from "../../core/call.ts";
import { asArray, asObject, asText, isObject, type JsonObject } from "../../core/json.ts";
import { redactUrlPaths } from "../../core/redact.ts";
import { oneLine } from "../../core/text.ts";
import { driverMessage, failedWith, ignoreRequestFailure, isRequestFailure } from "../../webdriver/errors.ts";
import type { Server } from "../../webdriver/server.ts";
import { SessionError, type SessionSummary } from "../problems.ts";

export interface ListedSession {
  id: string;
  /** Without the `appium:` prefix. */
  capabilities: JsonObject;
  /** Epoch milliseconds. */
  created?: number;
}

export interface Listing {
  /** The server, at the base path that answered. */
  server: Server;
  isGrid: boolean;
  version?: string;
  /** Newest first; undefined when the server refuses to list them. */
  sessions?: ListedSession[];
}

/** The listing routes never wait for a device, so a server that takes longer than this has hung. */
const LISTING_MS = 10_000;

/** What a Grid lists in place of an id while a session is starting. */
const RESERVED = "reserved";

export function plainCapabilities(value: unknown): JsonObject {
  const unprefixed = (given: JsonObject) =>
    Object.entries({ ...given, ...asObject(given["appium:options"]) })
      .map(([key, inner]) => [key.replace(/^appium:/, ""), inner]);
  // Some device clouds report the requested capabilities only under `desired`.
  return Object.fromEntries([asObject(asObject(value).desired), asObject(value)].flatMap(unprefixed));
}

function toSessions(entries: unknown[]): ListedSession[] {
  return entries.map(asObject).flatMap(({ id, sessionId, capabilities, created, start }) => {
    const key = id ?? sessionId;
    const time = typeof created === "number" ? created : Date.parse(asText(start));
    return typeof key === "string" && key !== RESERVED
      ? [{ id: key, capabilities: plainCapabilities(capabilities), created: time || undefined }]
      : [];
  }).reverse().sort((a, b) => (b.created ?? 0) - (a.created ?? 0));
}

async function listAt(server: Server, signal: AbortSignal): Promise<Listing | undefined> {
  const status = await server.send("GET", "status", { signal }).catch(ignoreRequestFailure);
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
      // A device cloud may refuse to list sessions although the account is valid for everything else.
      if (!isRequestFailure(error) && !(isWebDriver && failedWith(error, "credentials_refused", "redirected"))) {
        throw error;
      }
      isWebDriver ||= driverMessage(error).includes("session_discovery");
    }
  }
  return isWebDriver ? listing : undefined;
}

/** Asks Appium 2, Appium 3 or a Grid, at the given base path and then the other usual one. */
export async function listSessions(server: Server, call: Call): Promise<Listing> {
  using brief = startCall(call.clock, Math.min(LISTING_MS, timeLeft(call) - 10), call.signal);
  const listing = await listAt(server, brief.signal) ?? await listAt(server.otherBase(), brief.signal);
  if (listing) return listing;
  throw new SessionError({ code: "not_a_server", address: server.address, otherAddress: server.otherBase().address });
}

export function deviceOf(capabilities: JsonObject): string | undefined {
  const { udid, deviceUDID } = capabilities;
  return [udid, deviceUDID].find((value): value is string => typeof value === "string" && !/^(auto)?$/i.test(value));
}

export function summaryOf({ id, capabilities, created }: ListedSession): SessionSummary {
  const text = (...values: unknown[]) =>
    oneLine(redactUrlPaths([...new Set(values.filter((value) => typeof value === "string" && value))].join(" ")), 120);
  const { platformName, platformVersion, automationName, deviceName, deviceModel } = capabilities;
  const { appPackage, bundleId, browserName, app } = capabilities;
  return {
    id,
    platform: text(platformName, platformVersion, automationName),
    device: text(deviceModel ?? deviceName, deviceOf(capabilities)),
    // Drop the query of an app's download link, which often holds an access key.
    app: text(asText(appPackage || bundleId || browserName || app).replace(/(:\/\/[^?#]*)[?#].*/s, "$1")),
    created,
  };
}

/**
 * Finds a session by its id, even if the server refuses to list sessions. The capabilities are empty if no route
 * returns them.
 */
export async function findSession(
  given: Server,
  id: string,
  call: Call,
): Promise<{ server: Server; session: ListedSession }> {
  const unknown = new SessionError({ code: "unknown_session", id, address: given.address });
  if (/^\.*$/.test(id)) throw unknown;
  for (const server of [given, given.otherBase()]) {
    for (const route of ["/appium/capabilities", "", "/timeouts", "/window/rect", "/source"]) {
      let value: unknown;
      try {
        value = await server.send("GET", `session/${encodeURIComponent(id)}${route}`, { signal: call.signal });
      } catch (error) {
        if (failedWith(error, "invalid session id")) throw unknown;
        ignoreRequestFailure(error);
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
  // If the address is not a WebDriver server at all, this throws the error that says so.
  await listSessions(given, call);
  throw unknown;
}
