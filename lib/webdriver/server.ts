import { isTimeout } from "../core/call.ts";
import { type Coded, messageOf, UserError } from "../core/errors.ts";
import { asObject, asText, isObject } from "../core/json.ts";
import { LIMITS } from "../core/limits.ts";
import { redact, redactUrlPaths } from "../core/redact.ts";
import { readAtMost } from "../core/streams.ts";
import { findTokensInPath } from "../core/secret_shapes.ts";
import { oneLine, toBase64 } from "../core/text.ts";
import { hostOf, parseServerUrl } from "./address.ts";
import { legacyError, ServerError, type ServerProblem, withoutPreamble } from "./errors.ts";
import { type ProxyChoice, request } from "./http.ts";

export interface SendOptions {
  signal: AbortSignal;
  body?: unknown;
  /** Typed text, which must stay out of the server's log and our error messages. */
  sensitive?: string;
  /** The size of the largest reply to accept, and the error to throw for a larger one. */
  limit?: { bytes: number; problem: Coded };
}

const MAX_REDIRECTS = 3;
/** How much of a driver's error message is kept for redaction. */
const MAX_MESSAGE_CHARS = 20_000;

/** Decodes a part of a URL. A part with a stray "%" is returned as it is. */
export function decodePart(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * The response's body, or undefined if it is over `limit`. A body that is known to fit is read in one step, which is
 * faster than streaming it.
 */
async function readBody(response: Response, limit: number): Promise<Uint8Array | undefined> {
  const { headers } = response;
  const isPlain = !headers.has("content-encoding") && !headers.has("transfer-encoding");
  if (isPlain && Number(headers.get("content-length") ?? Infinity) <= limit) return await response.bytes();
  return response.body ? await readAtMost(response.body, limit) : new Uint8Array();
}

/** A WebDriver server at one base path. */
export class Server {
  /** The URL's path, without a trailing slash. */
  readonly basePath: string;
  /** The URL without `user:key@` or a trailing slash. */
  readonly base: string;
  /** The same, with any key in its path masked. It is safe to print. */
  readonly address: string;
  readonly url: URL;
  /** The Authorization header that the URL's `user:key@` stands for. */
  readonly authorization?: string;
  /** Texts to redact from this server's error messages. */
  readonly secrets = new Set<string>();

  constructor(url: string | URL, readonly proxy?: ProxyChoice) {
    this.url = parseServerUrl(String(url));
    this.basePath = this.url.pathname.replace(/\/+$/, "");
    // Some device clouds take their key in the path.
    for (const key of findTokensInPath(this.basePath)) this.secrets.add(key);
    this.base = this.url.origin + this.basePath;
    this.address = redactUrlPaths(this.base);
    const user = decodePart(this.url.username);
    const key = decodePart(this.url.password);
    if (!user && !key) return;
    const token = toBase64(`${user}:${key}`);
    this.authorization = `Basic ${token}`;
    this.secrets.add(key || user).add(token);
  }

  /** The same server under its other usual base path: `/wd/hub` added or taken off. */
  otherBase(): Server {
    const url = new URL(this.url);
    const path = this.basePath;
    url.pathname = path.endsWith("/wd/hub") ? path.slice(0, -"/wd/hub".length) : `${path}/wd/hub`;
    return new Server(url, this.proxy);
  }

  /** Sends one request, once, and returns the reply's `value`. */
  async send(method: string, path: string, options: SendOptions): Promise<unknown> {
    const { signal, limit = { bytes: LIMITS.sourceBytes, problem: { code: "reply_too_large" } } } = options;
    let response: Response;
    let bytes: Uint8Array | undefined;
    try {
      response = await this.#fetch(method, new URL(`${this.base}/${path}`), options);
      bytes = await readBody(response, limit.bytes);
    } catch (error) {
      if (error instanceof UserError || (signal.aborted && !isTimeout(signal.reason))) throw error;
      throw new ServerError(this.#networkProblem(error, signal));
    }
    if (!bytes) throw new UserError(limit.problem);
    return this.#parseReply(response.status, new TextDecoder().decode(bytes), options);
  }

  async #fetch(method: string, url: URL, options: SendOptions, redirects = 0): Promise<Response> {
    const { signal, body, sensitive } = options;
    const headers: Record<string, string> = {
      "content-type": "application/json; charset=utf-8",
      "accept": "application/json",
    };
    if (this.authorization) headers.authorization = this.authorization;
    if (sensitive !== undefined) headers["x-appium-is-sensitive"] = "true";
    const response = await request(url, {
      method,
      headers,
      signal,
      body: body === undefined ? undefined : JSON.stringify(body),
    }, this.proxy);
    const location = response.status >= 300 && response.status < 400 ? response.headers.get("location") : null;
    if (location === null) return response;
    await response.body?.cancel();
    const next = URL.parse(location, url);
    if (next?.origin !== url.origin || redirects === MAX_REDIRECTS) {
      const origin = next?.origin === url.origin ? undefined : next?.origin ?? "invalid";
      throw new ServerError({ code: "redirected", address: this.address, origin });
    }
    // Only 307 and 308 mean that the request was not carried out and should be sent again.
    const isResent = response.status === 307 || response.status === 308;
    return this.#fetch(isResent ? method : "GET", next, isResent ? options : { signal }, redirects + 1);
  }

  #networkProblem(error: unknown, signal: AbortSignal): ServerProblem {
    const { address } = this;
    if (signal.aborted) return { code: "no_answer", address };
    if (error instanceof Deno.errors.NotCapable) {
      return { code: "net_not_permitted", address, host: hostOf(address) };
    }
    const detail = `${messageOf(error)} ${error instanceof Error && error.cause ? messageOf(error.cause) : ""}`;
    if (/certificate|\btls\b|corrupt message/i.test(detail)) return { code: "bad_certificate", address };
    return {
      code: /\(Connect\)|connect error|dns error|refused/i.test(detail) ? "server_down" : "connection_lost",
      address,
    };
  }

  #parseReply(status: number, text: string, { sensitive }: SendOptions): unknown {
    const { address } = this;
    if ([401, 403, 407].includes(status)) throw new ServerError({ code: "credentials_refused", address, status });
    let reply: unknown;
    try {
      reply = text === "" && status < 300 ? {} : JSON.parse(text);
    } catch {
      reply = undefined;
    }
    const { value, status: legacy } = asObject(reply);
    if (isObject(reply) && status < 300 && !legacy) return value;
    const { error, message } = asObject(value);
    const code = typeof error === "string" ? error : legacyError(legacy) ?? (message ? "unknown error" : undefined);
    if (code === undefined) throw new ServerError({ code: "not_a_reply", address, status });
    const secrets = [...this.secrets, sensitive ?? ""];
    const said = withoutPreamble(redact(asText(message).slice(0, MAX_MESSAGE_CHARS), secrets));
    throw new ServerError({ code: "driver_error", error: oneLine(code, 60), said: oneLine(said) });
  }
}
