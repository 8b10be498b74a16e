import { startCall } from "../../core/call.ts";
import type { Clock } from "../../core/clock.ts";
import { asObject, asText, type JsonObject } from "../../core/json.ts";
import { secretsIn } from "../../core/redact.ts";
import { platformOfSession } from "../../platform/mod.ts";
import { failedWith, isRequestFailure, isUnsupported, ServerError } from "../../webdriver/errors.ts";
import type { Server } from "../../webdriver/server.ts";
import { SessionError } from "../problems.ts";
import { Session } from "../session.ts";
import { deviceOf, type ListedSession, type Listing, plainCapabilities, summaryOf } from "./discovery.ts";

/** The first session on a device can take minutes, because the driver builds and installs its agent. */
const START_MS = 15 * 60_000;

function mayShareDevice(wanted: JsonObject, running: JsonObject, isGrid: boolean): boolean {
  const ours = deviceOf(wanted);
  const theirs = deviceOf(running);
  if (ours && theirs) return ours.toLowerCase() === theirs.toLowerCase();
  // A Grid picks a free slot by itself.
  if (isGrid || [wanted, running].some((each) => platformOfSession(each).needsNoDevice?.(each))) return false;
  const [a, b] = [wanted, running].map(({ platformName }) =>
    asText(platformName).toLowerCase().replace("ipados", "ios")
  );
  return a === b || b === "";
}

/**
 * Throws if a new session could end a running one on the same device. If the server does not list its sessions, this
 * throws unless `force` is set.
 */
export function checkDeviceIsFree(
  capabilities: JsonObject,
  listing: Listing,
  known: ListedSession[],
  force: boolean,
): void {
  const wanted = plainCapabilities(capabilities);
  const busy = (listing.sessions ?? known).filter((each) => mayShareDevice(wanted, each.capabilities, listing.isGrid));
  const isOurs = busy.every(({ id }) => known.some((each) => each instanceof Session && each.id === id));
  if (busy.length > 0) {
    throw new SessionError({
      code: "device_busy",
      address: listing.server.address,
      sessions: busy.map(summaryOf),
      isOurs,
    });
  }
  if (!listing.sessions && !force) throw new SessionError({ code: "device_unknown", address: listing.server.address });
}

/**
 * Shortens the driver's idle timeout, unless the user set it. With the default, an action on an animated screen would
 * outlast the call.
 */
function withShortIdleWait(capabilities: JsonObject): JsonObject {
  const { idleSetting } = platformOfSession(plainCapabilities(capabilities)).quirks;
  if (!idleSetting || JSON.stringify(capabilities).includes(idleSetting.name)) return capabilities;
  return { ...capabilities, [`appium:settings[${idleSetting.name}]`]: idleSetting.ourMs };
}

/**
 * The request has its own deadline and ignores the tool call's. Abandoning it would leave a session whose id we never
 * learn, and so could never delete.
 */
export async function createSession(server: Server, capabilities: JsonObject, clock: Clock): Promise<Session> {
  for (const secret of secretsIn(capabilities)) server.secrets.add(secret);
  using call = startCall(clock, START_MS);
  const body = { capabilities: { alwaysMatch: withShortIdleWait(capabilities), firstMatch: [{}] } };
  const reply = asObject(
    await server.send("POST", "session", { signal: call.signal, body }).catch((error) => {
      if (failedWith(error, "not_a_reply", "connection_lost", "no_answer") && !isUnsupported(error)) {
        throw new SessionError({ code: "creation_unknown", cause: error.problem });
      }
      if (!isRequestFailure(error)) throw error;
      throw new SessionError({ code: "creation_failed", cause: error.problem });
    }),
  );
  if (typeof reply.sessionId !== "string") throw new ServerError({ code: "reply_lacks", what: "session id" });
  const merged = { ...plainCapabilities(capabilities), ...plainCapabilities(reply.capabilities) };
  return new Session(server, { id: reply.sessionId, capabilities: merged, created: clock.date() }, "owned");
}
