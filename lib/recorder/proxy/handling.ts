// What the relay and the recorder say to each other about one request.
import type { JsonObject } from "../../core/json.ts";
import type { Outbound } from "./gate.ts";
import type { RequestBody } from "./request_body.ts";
import { BadMessage } from "./wire.ts";

export interface HttpReply {
  status: number;
  json(): JsonObject;
}

/** A reply that the recorder writes itself. */
export interface JsonReply {
  status: number;
  json: JsonObject;
}

/** What the observer wants done with one request. */
export interface Handling {
  /** The request is for the recorder itself. It gets this reply, and is not forwarded. */
  answer?: JsonReply;
  /** The size of the largest reply to read. A larger one is passed on unread. */
  maxReplyBytes?: number;
  /** Asked when the reply starts. If it returns false, the reply is not held back for `amend`. */
  mayAmend?(): boolean;
  /** Called with the whole reply before the test gets any of it. It may resolve to another reply for the test. */
  amend?(reply: HttpReply): Promise<JsonReply | undefined>;
  /** Called when the server cannot be connected to, before `onReply`. */
  onUnreachable?(detail: string): void;
  /** Called once, with what the test gets, before the test has all of it. `reply` is absent if no whole reply came. */
  onReply?(reply?: HttpReply): void;
}

/** The request is forwarded only after this resolves. It resolves to undefined for a request of no interest. */
export type Observer = (request: Outbound, body: RequestBody) => Promise<Handling | undefined>;

function logFault(error: unknown): undefined {
  console.error("The recorder skipped a command:", error);
}

function guard<A extends unknown[], R>(work?: (...args: A) => R): ((...args: A) => R | undefined) | undefined {
  return work && ((...args) => {
    try {
      return work(...args);
    } catch (error) {
      return logFault(error);
    }
  });
}

/** Returns an observer whose own errors are logged. Such an error must never fail the test's request. */
export function catchFaults(observe: Observer): Observer {
  return async (request, body) => {
    const handling = await observe(request, body).catch((error) => {
      // These two come from reading the body, which the client has sent malformed or has not finished.
      if (error instanceof BadMessage || error instanceof Deno.errors.UnexpectedEof) throw error;
      return logFault(error);
    });
    return handling && {
      ...handling,
      amend: handling.amend && (async (reply) => await guard(handling.amend)!(reply)?.catch(logFault)),
      onUnreachable: guard(handling.onUnreachable),
      onReply: guard(handling.onReply),
    };
  };
}
