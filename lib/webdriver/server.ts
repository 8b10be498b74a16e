import { isTimeout } from "../core/call.ts";
import { messageOf, UserError } from "../core/errors.ts";
import { asObject, asText, isObject } from "../core/json.ts";
import { LIMITS } from "../core/limits.ts";
import { redact } from "../core/redact.ts";
import { readAtMost } from "../core/streams.ts";
import { oneLine } from "../core/text.ts";
import { parseServerUrl, portOf } from "./address.ts";
import { legacyError, WebDriverError, withoutPreamble } from "./errors.ts";
import { request } from "./http.ts";

export interface SendOptions {
  signal: AbortSignal;
  body?: unknown;
  /** Typed text: kept out of the server's log and of our errors. */
  sensitive?: string;
  /** The largest reply accepted, and the error for a larger one. */
  limit?: { bytes: number; error(): UserError };
}

const REPLY_LIMIT = {
  bytes: LIMITS.sourceBytes,
  error: () =>
    new UserError(`The server's reply is larger than the limit of ${LIMITS.sourceBytes >> 20} MB`, "check the URL"),
};

function decodePart(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A WebDriver server at one base path. */
export class Server {
  /** Without credentials or a final slash; safe to print. */
  readonly address: string;
  readonly url: URL;
  /** The Authorization header that the URL's `user:key@` stands for. */
  readonly authorization?: string;
  /** Never shown in a message of this server's. */
  readonly secrets = new Set<string>();

  constructor(url: string | URL) {
    this.url = parseServerUrl(String(url));
    this.address = this.url.origin + this.url.pathname.replace(/\/+$/, "");
    const [user, key] = [decodePart(this.url.username), decodePart(this.url.password)];
    if (!user && !key) return;
    const token = btoa(String.fromCharCode(...new TextEncoder().encode(`${user}:${key}`)));
    this.authorization = `Basic ${token}`;
    this.secrets.add(key || user).add(token);
  }

  /** The same server under its other usual base path: `/wd/hub` added or taken off. */
  otherBase(): Server {
    const url = new URL(this.url);
    const path = url.pathname.replace(/\/+$/, "");
    url.pathname = path.endsWith("/wd/hub") ? path.slice(0, -"/wd/hub".length) : `${path}/wd/hub`;
    return new Server(url);
  }

  /** Sends one request, once, and returns the reply's `value`. */
  async send(method: string, path: string, options: SendOptions): Promise<unknown> {
    const { signal, limit = REPLY_LIMIT } = options;
    let response: Response;
    let bytes: Uint8Array | undefined;
    try {
      response = await this.#fetch(method, new URL(`${this.address}/${path}`), options);
      bytes = response.body ? await readAtMost(response.body, limit.bytes) : new Uint8Array();
    } catch (error) {
      if (error instanceof UserError || (signal.aborted && !isTimeout(signal.reason))) throw error;
      throw this.#networkFault(error, signal);
    }
    if (!bytes) throw limit.error();
    return this.#valueOf(response.status, new TextDecoder().decode(bytes), options);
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
    });
    const location = response.status >= 300 && response.status < 400 ? response.headers.get("location") : null;
    if (location === null) return response;
    await response.body?.cancel();
    const next = URL.parse(location, url);
    if (next?.origin !== url.origin || redirects === 3) {
      const where = next?.origin === url.origin
        ? "in a loop"
        : `to another origin (${oneLine(next?.origin ?? "invalid", 100)})`;
      throw new WebDriverError(
        "refused",
        `${this.address} redirects ${where}, which is refused`,
        "give --url the final address",
      );
    }
    // Only these two statuses say that the request was not carried out and is to be sent again.
    const isResent = response.status === 307 || response.status === 308;
    return this.#fetch(isResent ? method : "GET", next, isResent ? options : { signal }, redirects + 1);
  }

  #networkFault(error: unknown, signal: AbortSignal): UserError {
    const { address } = this;
    if (signal.aborted) {
      const next = "the device is busy or a test's command is still running; wait, then try again";
      return new WebDriverError("no answer", `${address} did not answer in time`, next);
    }
    if (error instanceof Deno.errors.NotCapable) {
      const next = `start with --allow-net=${this.url.hostname}:${portOf(this.url)}`;
      return new WebDriverError("refused", `Deno does not permit connecting to ${address}`, next);
    }
    const detail = `${messageOf(error)} ${error instanceof Error && error.cause ? messageOf(error.cause) : ""}`;
    if (/certificate|\btls\b|corrupt message/i.test(detail)) {
      const next = "check that it speaks HTTPS; for a private authority, set DENO_CERT to its certificate file";
      return new WebDriverError("refused", `The HTTPS connection to ${address} could not be verified`, next);
    }
    if (/\(Connect\)|connect error|dns error|refused/i.test(detail)) {
      const next = "start the Appium server, or set --url (MCP_APPIUM_URL) to where it runs";
      return new WebDriverError("unreachable", `The server is down: nothing answers at ${address}`, next);
    }
    const next = "check that the Appium server is still running, then try again";
    return new WebDriverError("connection lost", `The connection to ${address} was lost during the request`, next);
  }

  #valueOf(status: number, text: string, { sensitive }: SendOptions): unknown {
    if (status === 401 || status === 403 || status === 407) {
      const next = "check the user and key, given as https://user:key@host in MCP_APPIUM_URL";
      throw new WebDriverError("refused", `${this.address} refused the credentials (HTTP ${status})`, next);
    }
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
    if (code === undefined) {
      throw new WebDriverError(
        status === 404 || status === 405 ? "unknown command" : "bad reply",
        `${this.address} answered HTTP ${status} with something that is not a WebDriver reply`,
        "check that the URL is the Appium server's, and that no gateway stands in the way",
      );
    }
    const said = withoutPreamble(redact(asText(message).slice(0, 20_000), [...this.secrets, sensitive ?? ""]));
    throw new WebDriverError(
      code,
      `The driver answered "${oneLine(code, 60)}": ${oneLine(said)}`,
      "call get_page_source to see the current state; if this repeats, read the Appium server's log",
    );
  }
}

export function unexpectedShape(what: string): WebDriverError {
  return new WebDriverError(
    "bad reply",
    `The server's reply holds no ${what}`,
    "try again; if this repeats, read the server's log",
  );
}
