// Fault injection: a list of the ways in which a server can fail, and a proxy that fails a chosen request in one of
// them.
import { canvas, png } from "../image/images.ts";
import { startMock } from "./mock.ts";
import { android, strip, widget } from "./screens.ts";

/** Matches the text that ends up in a message when the product has used a response without checking its shape. */
export const UNCHECKED_RESPONSE_TEXT = /Internal error|undefined|\[object|NaN/;

const reply = (status, type, body, length = body.length) =>
  `HTTP/1.1 ${status} X\r\ncontent-type: ${type}\r\ncontent-length: ${length}\r\n\r\n${body}`;
const json = (status, value) => reply(status, "application/json", JSON.stringify({ value }));

/** Each fault is [the text sent in place of the response, whether the connection then closes]. */
export const FAULTS = {
  "closes without a word": ["", true],
  "hangs": ["", false],
  "resets mid-body": [reply(200, "application/json", '{"value":"<hier', 5000), true],
  "answers HTML": [reply(502, "text/html", "<html>Bad Gateway</html>"), false],
  "answers HTML as a success": [reply(200, "text/html", "<html>Sign in</html>"), false],
  "answers a wrong shape": [json(200, [{ error: 7 }, null]), false],
  "answers null": [json(200, null), false],
  "fails": [json(500, { error: "unknown error", message: { not: "text" } }), false],
  "loses the session": [json(404, { error: "invalid session id", message: "gone" }), false],
};

/** This is longer than any of the product's timeouts. */
const HANG_MS = 600_000;

/**
 * Starts a keep-alive HTTP proxy in front of the mock. A test sets `at`, `fault` and `clock` on the result. Every
 * request reaches the mock, but the response to request number `at` (counted from 0) is replaced by `fault`.
 */
export function startFaultyProxy(mock) {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const connections = new Set();
  const proxy = { url: `http://127.0.0.1:${listener.addr.port}`, requests: [], at: -1, fault: undefined };
  async function serve(connection) {
    const buffer = new Uint8Array(65536);
    let text = "";
    for (let size; (size = await connection.read(buffer)) !== null;) {
      text += new TextDecoder().decode(buffer.subarray(0, size));
      const [head, body] = text.split("\r\n\r\n");
      if (body === undefined || body.length < Number(/content-length: (\d+)/.exec(head)?.[1] ?? 0)) continue;
      text = "";
      const [method, target] = head.split(" ");
      const isFaulty = proxy.requests.push(`${method} ${target} ${body}`) - 1 === proxy.at;
      const real = await fetch(mock.url + new URL(target, mock.url).pathname, { method, body: body || undefined });
      const answer = reply(real.status, "application/json", await real.text());
      const [written, closes] = isFaulty ? proxy.fault : [answer, false];
      await connection.write(new TextEncoder().encode(written));
      if (closes) return;
      if (written === "") proxy.clock.advance(HANG_MS);
    }
  }
  (async () => {
    for await (const connection of listener) {
      connections.add(connection);
      serve(connection).catch(() => {}).finally(() => connections.delete(connection) && connection.close());
    }
  })();
  return Object.assign(proxy, {
    [Symbol.dispose]() {
      listener.close();
      for (const connection of connections) connection.close();
      connections.clear();
    },
  });
}

const SCREENSHOT = png(canvas(27, 60)).toBase64();

/** Starts a mock of an app in which every action changes the screen at once. */
export function startApp() {
  const mock = startMock();
  let actions = 0;
  mock.on(
    "GET ~/source",
    () =>
      android(
        widget("Button", { id: "go" }),
        widget("EditText", { id: "field" }),
        widget("TextView", { id: "n", text: `n${actions}` }),
      ),
  );
  for (const route of ["element/*/click", "element/*/value", "back", "execute/sync"]) {
    mock.on(`POST ~/${route}`, () => void actions++);
  }
  mock.on("GET ~/screenshot", SCREENSHOT);
  mock.on("POST ~/se/log", []);
  mock.finds(strip());
  return mock;
}
