// Every tool against every way in which a server fails, at every request that the tool makes.
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { canvas, png } from "../image/images.ts";
import { tempFolder } from "../support/folder.ts";
import { startMock } from "../support/mock.ts";
import { android, strip, widget } from "../support/screens.ts";
import { startTools } from "../support/tools.ts";

const reply = (status, type, body, length = body.length) =>
  `HTTP/1.1 ${status} X\r\ncontent-type: ${type}\r\ncontent-length: ${length}\r\n\r\n${body}`;
const json = (status, value) => reply(status, "application/json", JSON.stringify({ value }));

/** What is written in place of the answer, and whether the connection then closes. */
const FAULTS = {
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

const NEEDING_SERVER = [
  ["connect_to_session", {}],
  ["connect_to_session", { session_id: "s1" }],
  ["get_page_source", {}],
  ["find_elements", { target: "Zeppelin" }],
  ["suggest_locators", { target: "id=go" }],
  ["check_locators", { locators: ["id=go", "css=#go"] }],
  ["get_element_info", { target: "id=go" }],
  ["screenshot", {}],
  ["tap_element", { target: "id=go" }],
  ["type_text", { target: "id=field", text: "x" }],
  ["go_back", {}],
  ["scroll", {}],
  ["wait_for", { target: "id=go" }],
  ["control_device", { action: "press_key", value: "enter" }],
  ["gesture", { kind: "swipe", target: "id=go", direction: "left" }],
  ["gesture", { kind: "drag", target: "id=go", direction: "down" }],
  ["tap_element", { target: "id=go", at: "0.9,0.5" }],
  ["wait_for", { target: "id=n", state: "enabled", text: "n0" }],
  ["control_device", { action: "background_app", value: "1" }],
  ["control_device", { action: "set_location", value: "1,2" }],
  ["get_logs", { force: true }],
  ["control_device", { action: "restart_app", value: "com.demo" }],
  ["get_session_info", {}],
  ["save_screen", { name: "cart" }],
];
/** These also work with no server. */
const CALLS = [...NEEDING_SERVER, ["audit_tests", {}], ["get_steps", {}], ["close_session", {}]];
const ACTION = /^POST \S+\/(click|clear|value|back|sync) /;

/** A keep-alive HTTP server in front of the mock. It lets request number `at` through, then spoils the answer. */
function startSaboteur(mock) {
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
      if (written === "") saboteur.clock.advance(60_000);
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
function startApp() {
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

async function tryFault(fault, name, args, at) {
  await using mock = startApp();
  using saboteur = startSaboteur(mock);
  using folder = tempFolder({ "page.py": 'GO = (By.XPATH, "//*[")' });
  await using tools = startTools({ flags: { url: saboteur.url, record: folder.path, tests: folder.path } });
  await tools.ok("connect_to_session");
  Object.assign(saboteur, { requests: [], at, fault, clock: tools.clock });
  const { text, isError } = await tools.call(name, args);
  const { requests } = saboteur;
  Object.assign(saboteur, { requests: [], at: -1 });
  const where = `${name}, request ${at} of ${requests.join(", ")}:\n${text}`;
  assertNotMatch(where, /Internal error|undefined|\[object|NaN/);
  assertMatch(where, /\nNext: /);
  const actions = requests.filter((request) => ACTION.test(request));
  assertEquals(actions, [...new Set(actions)], where);
  if (at === -1) assert(!isError, where);
  if (actions.length > 0) assertMatch(where, /\nEffect: |\nSession s1 has ended/);
  // A session that was said to have ended is passed over, unless it is asked for by its id.
  await tools.ok("connect_to_session", fault === FAULTS["loses the session"] ? { session_id: "s1" } : {});
  assertMatch(await tools.ok("get_page_source"), /Button id=go/);
  assertEquals(mock.seen("DELETE ~"), []);
  return requests.length;
}

const requestCounts = await Promise.all(CALLS.map(([name, args]) => tryFault(undefined, name, args, -1)));

for (const [title, fault] of Object.entries(FAULTS)) {
  Deno.test(`the server ${title}: one clear reply, no action repeated, and the next call works`, async () => {
    const cases = CALLS.flatMap(([name, args], i) =>
      Array.from({ length: requestCounts[i] }, (_, at) => [name, args, at])
    );
    while (cases.length > 0) await Promise.all(cases.splice(0, 25).map((each) => tryFault(fault, ...each)));
  });
}

Deno.test("a server that goes down fails every tool alike, and works again once it is back", async () => {
  const mock = startApp();
  using folder = tempFolder();
  await using tools = startTools({ flags: { url: mock.url, record: folder.path } });
  await tools.ok("connect_to_session");
  await mock.stop();
  for (const [name, args] of NEEDING_SERVER) {
    assertMatch(await tools.fails(name, args), /^The server is down.*\nNext: /);
  }
  await using _again = startMock({ port: mock.port });
  await tools.ok("get_page_source");
});

Deno.test("a session of ours whose deletion failed is deleted on exit", async () => {
  await using mock = startApp();
  using saboteur = startSaboteur(mock);
  const tools = startTools({ flags: { url: saboteur.url }, env: { MCP_APPIUM_CAPS: '{"platformName": "iOS"}' } });
  await tools.ok("connect_to_session", { create: true });
  const undo = mock.on("DELETE ~", new Response("Bad Gateway", { status: 502 }));
  await tools.fails("close_session");
  undo();
  await tools.close();
  assertEquals(mock.sessions.map(({ id }) => id), ["s1"]);
});
