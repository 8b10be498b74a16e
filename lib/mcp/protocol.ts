// Support for MCP version 2026-07-28, which the SDK's 1.x line does not know. That version has no handshake: each
// request names its protocol version. So this file keeps no state, and a client may send `initialize` after
// `server/discover`, as some clients do.
import { asObject } from "../core/json.ts";
import { VERSION } from "../core/version.ts";

export const SERVER_INFO = { name: "mcp-appium", version: VERSION };

const PROTOCOL = "2026-07-28";
const VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";
const SERVER_KEY = "io.modelcontextprotocol/serverInfo";

const ERRORS = { noSuchMethod: -32601, invalidParams: -32602, unsupportedVersion: -32022 };

/**
 * The list of tools depends on the server's options, so a client must not cache the list for the server's next start.
 */
const NOT_CACHED = { ttlMs: 0, cacheScope: "private" };

interface Request {
  method: string;
  params?: { _meta?: unknown };
}

type Answer = { result: object } | { error: { code: number; message: string; data?: object } };

function versionOf({ params }: Request): unknown {
  return asObject(params?._meta)[VERSION_KEY];
}

function addProtocolFields<Result extends object>(method: string, result: Result): Result {
  const caching = method === "tools/call" ? {} : NOT_CACHED;
  return { ...result, ...caching, resultType: "complete", _meta: { [SERVER_KEY]: SERVER_INFO } };
}

/** Adapts a result to the request's protocol version. An older client gets no field that it does not know. */
export function adaptResult<Result extends object>(request: Request, result: Result): Result {
  return versionOf(request) === PROTOCOL ? addProtocolFields(request.method, result) : result;
}

/**
 * Answers a request that the SDK cannot handle, such as `server/discover`. Returns undefined if the request should go
 * to the SDK. `offer` holds the server's capabilities and instructions.
 */
export function answerWithoutSdk(request: Request, offer: object): Answer | undefined {
  const { method, params } = request;
  const requested = versionOf(request);
  if (requested !== undefined && method !== "initialize") {
    if (typeof requested !== "string" || !asObject(params?._meta)[CAPABILITIES_KEY]) {
      const message = `_meta must give ${VERSION_KEY} as a string, and ${CAPABILITIES_KEY}`;
      return { error: { code: ERRORS.invalidParams, message } };
    }
    if (requested !== PROTOCOL) {
      const message = `Unsupported protocol version: use ${PROTOCOL}, or send initialize for an older one`;
      return { error: { code: ERRORS.unsupportedVersion, message, data: { supported: [PROTOCOL], requested } } };
    }
    if (method === "ping") return { error: { code: ERRORS.noSuchMethod, message: `${PROTOCOL} has no ping` } };
  }
  if (method === "server/discover") {
    return { result: addProtocolFields(method, { supportedVersions: [PROTOCOL], ...offer }) };
  }
  return undefined;
}

/**
 * The SDK ignores the cancellation of a request whose id is 0. Without a handshake, a client's first tool call may have
 * that id, so the SDK is given this id in its place.
 */
const STAND_IN_FOR_ZERO = "\0zero";

export function withSdkIds<Message extends { id?: unknown; params?: unknown }>(message: Message): Message {
  if (message.id === 0) return { ...message, id: STAND_IN_FOR_ZERO };
  const params = asObject(message.params);
  return params.requestId === 0 ? { ...message, params: { ...params, requestId: STAND_IN_FOR_ZERO } } : message;
}

export function withClientId(message: object): object {
  return asObject(message).id === STAND_IN_FOR_ZERO ? { ...message, id: 0 } : message;
}
