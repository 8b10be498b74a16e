// The ways in which a server fails, and a server that fails in one of them at a chosen request.
import { canvas, png } from "../image/images.ts";
import { startMock } from "./mock.ts";
import { android, strip, widget } from "./screens.ts";

/** What a message shows when a reply's shape was trusted. */
export const GARBLED = /Internal error|undefined|\[object|NaN/;

const reply = (status, type, body, length = body.length) =>
  `HTTP/1.1 ${status} X\r\ncontent-type: ${type}\r\ncontent-length: ${length}\r\n\r\n${body}`;
const json = (status, value) => reply(status, "application/json", JSON.stringify({ value }));

/** What is written in place of the answer, and whether the connection then closes. */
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

/** Longer than any deadline. */
const HANG_MS = 600_000;

/** A keep-alive HTTP server in front of the mock. It lets request number `at` through, then spoils the answer. */
export function startSaboteur(mock) {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const connections = new Set();
  const saboteur = { url: `http://127.0.0.1:${listener.addr.port}`, requests: [], at: -1, fault: undefined };
  async function serve(connection) {
    const buffer = new Uint8Array(65536);
    let text = "";
    for (let size; (size = await connection.read(buffer)) !== null;) {
      text += new TextDecoder().decode(buffer.subarray(0, size));
      const [head, body] = text.split("\r\n\r\n");
      if (body === undefined || body.length < Number(/content-length: (\d+)/.exec(head)?.[1] ?? 0)) continue;
      text = "";
      const [method, target] = head.split(" ");
      const isSpoilt = saboteur.requests.push(`${method} ${target} ${body}`) - 1 === saboteur.at;
      const real = await fetch(mock.url + new URL(target, mock.url).pathname, { method, body: body || undefined });
      const answer = reply(real.status, "application/json", await real.text());
      const [written, closes] = isSpoilt ? saboteur.fault : [answer, false];
      await connection.write(new TextEncoder().encode(written));
      if (closes) return;
      if (written === "") saboteur.clock.advance(HANG_MS);
    }
  }
  (async () => {
    for await (const connection of listener) {
      connections.add(connection);
      serve(connection).catch(() => {}).finally(() => connections.delete(connection) && connection.close());
    }
  })();
  return Object.assign(saboteur, {
    [Symbol.dispose]() {
      listener.close();
      for (const connection of connections) connection.close();
      connections.clear();
    },
  });
}

const CAPTURE = png(canvas(27, 60)).toBase64();

/** An app in which every action changes the screen at once. */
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
  mock.on("GET ~/screenshot", CAPTURE);
  mock.on("POST ~/se/log", []);
  mock.finds(strip());
  return mock;
}
