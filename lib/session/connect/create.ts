import { startCall } from "../../core/call.ts";
import type { Clock } from "../../core/clock.ts";
import { UserError } from "../../core/errors.ts";
import { asObject, asText, type JsonObject } from "../../core/json.ts";
import { secretsIn } from "../../core/redact.ts";
import { platformOfSession } from "../../platform/mod.ts";
import { hasCode, isCommandFailure } from "../../webdriver/errors.ts";
import { type Server, unexpectedShape } from "../../webdriver/server.ts";
import { describeListed, deviceOf, type ListedSession, type Listing, plainCapabilities } from "./discovery.ts";
import { Session } from "../session.ts";

/** A first start builds and installs the driver's agent on the device. */
const START_MS = 15 * 60_000;

function mayShareDevice(wanted: JsonObject, running: JsonObject, isGrid: boolean): boolean {
  const [ours, theirs] = [deviceOf(wanted), deviceOf(running)];
  if (ours && theirs) return ours.toLowerCase() === theirs.toLowerCase();
  // A Grid hands out a free slot.
  if (isGrid || [wanted, running].some((each) => platformOfSession(each).needsNoDevice?.(each))) return false;
  const [a, b] = [wanted, running].map(({ platformName }) =>
    asText(platformName).toLowerCase().replace("ipados", "ios")
  );
  return a === b || b === "";
}

/** Throws unless a new session is known to harm no running one, or the user has said that none runs. */
export function checkDeviceIsFree(
  capabilities: JsonObject,
  listing: Listing,
  known: ListedSession[],
  force: boolean,
): void {
  const wanted = plainCapabilities(capabilities);
  const busy = (listing.sessions ?? known).filter((each) => mayShareDevice(wanted, each.capabilities, listing.isGrid));
  if (busy.length > 0) {
    throw new UserError(
      ["Nothing was created: a new session would end one that may be using the device.", ...busy.map(describeListed)]
        .join("\n"),
      "attach to it with session_id (close_session ends it if it is ours), or set appium:udid to a free device",
    );
  }
  if (!listing.sessions && !force) {
    throw new UserError(
      `Nothing was created: ${listing.server.address} does not list its sessions, and a new one would end a test that is using the device`,
      "ask the user whether a test is running; if none is, repeat the call with force: true",
    );
  }
}

/** Not tied to any call: abandoning the request would leave a session that we could never delete. */
export async function createSession(server: Server, capabilities: JsonObject, clock: Clock): Promise<Session> {
  for (const secret of secretsIn(capabilities)) server.secrets.add(secret);
  using call = startCall(clock, START_MS);
  const body = { capabilities: { alwaysMatch: capabilities, firstMatch: [{}] } };
  const reply = asObject(
    await server.send("POST", "session", { signal: call.signal, body }).catch((error) => {
      if (hasCode(error, "bad reply", "connection lost", "no answer")) {
        throw new UserError(
          `The session may have been created, but its id never reached us. ${error.message}`,
          "call connect_to_session with no argument to look for it before creating another",
        );
      }
      if (!isCommandFailure(error)) throw error;
      throw new UserError(
        `The session was not created. ${error.message}`,
        "correct the capabilities or the device, and try again",
      );
    }),
  );
  if (typeof reply.sessionId !== "string") throw unexpectedShape("session id");
  const merged = { ...plainCapabilities(capabilities), ...plainCapabilities(reply.capabilities) };
  return new Session(server, { id: reply.sessionId, capabilities: merged, created: clock.date() }, "owned");
}
