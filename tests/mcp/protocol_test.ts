import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { noise, png } from "../image/images.ts";
import { assert, assertEquals, assertMatch, assertRejects } from "../support/assert.ts";
import { startMcp } from "../support/mcp.ts";
import { hang, startMock } from "../support/mock.ts";
import { freePort } from "../support/ports.ts";
import { fromSource, startServer } from "../support/process.ts";
import { android, strip, widget } from "../support/screens.ts";
import { until } from "../support/time.ts";

const READERS = [
  "audit_tests",
  "get_page_source",
  "find_elements",
  "suggest_locators",
  "check_locators",
  "get_element_info",
  "screenshot",
  "wait_for",
  "get_steps",
  "get_session_info",
];

Deno.test("with no flags, tools/list fits in 1,700 tokens", async () => {
  await using mock = startMock();
  await using server = await startServer(fromSource("--url", mock.url));
  const tokens = countTokens(JSON.stringify(await server.request("tools/list")));
  assert(tokens <= 1700, `${tokens} tokens`);
});

Deno.test("tools/list obeys every client's rules, and fits in 2,100 tokens", async () => {
  await using mock = startMock();
  await using server = await startServer(
    fromSource(
      "--url",
      mock.url,
      "--watch",
      String(freePort()),
      "--record",
      "unused",
      "--tests",
      "unused",
      "--allow-execute",
    ),
  );
  const { instructions } = server.hello;
  const result = await server.request("tools/list");
  assertEquals([result.tools.length, mock.requests], [23, []]);
  assertMatch(instructions, /Never guess a locator/);
  assert(instructions.length < 2048);
  assert(countTokens(JSON.stringify(result)) <= 2100, `${countTokens(JSON.stringify(result))} tokens`);
  for (
    const { name, description, inputSchema: { type, properties, required = [], ...more }, annotations, ...rest }
      of result.tools
  ) {
    assertEquals([type, more, rest, annotations.readOnlyHint], ["object", {}, {}, READERS.includes(name)], name);
    assert(`mcp-appium${name}`.length < 60 && description.length < 2048 && required.every((key) => key in properties));
    for (const { type, items, description: _, enum: __, ...others } of Object.values(properties)) {
      assertMatch(type, /^(string|number|integer|boolean|array)$/);
      assertEquals([items, others], [type === "array" ? { type: "string" } : undefined, {}], name);
    }
  }
});

Deno.test("read-only mode lists no acting tool", async () => {
  await using mcp = await startMcp({ args: ["--demo", "--allow-execute"], env: { MCP_APPIUM_READ_ONLY: "1" } });
  const names = (await mcp.client.listTools()).tools.map(({ name }) => name);
  assertEquals(names.filter((name) => !READERS.includes(name)), ["connect_to_session", "close_session"]);
  assertMatch(await mcp.ok("get_page_source"), /^Built-in sample screen/);
});

Deno.test("invalid lines, null arguments and calls sent just before the end of input are all answered", async () => {
  await using server = await startServer(fromSource("--demo"));
  await server.write("{nope");
  assertEquals((await server.next()).error.code, -32700);
  await server.write('{"id": 9}');
  assertEquals((await server.next()).id, 9);
  await server.send("tools/call", { name: "get_page_source", arguments: null });
  await server.endInput();
  const { result } = await server.next();
  assertEquals([Object.keys(result), await server.next(), (await server.exited).code], [
    ["content"],
    undefined,
    0,
  ]);
});

Deno.test("a large image reaches a slow reader whole, within the caps, with a line beside it", async () => {
  await using mock = startMock({ routes: { "GET ~/screenshot": png(noise(1080, 2400)).toBase64() } });
  await using server = await startServer(fromSource("--url", mock.url));
  await server.send("tools/call", { name: "screenshot" });
  // Waiting for a timer before each read lets the pipe fill up.
  const message = await server.next(() => new Promise((resolve) => setTimeout(resolve)));
  const [line, { data, mimeType }] = message.result.content;
  const bytes = Uint8Array.fromBase64(data);
  assertMatch(line.text, /Image \d+x1280 px .* 1080x2400 in tree coordinates; scale 0.533/);
  assertEquals([mimeType, ...bytes.slice(0, 2), ...bytes.slice(-2)], ["image/jpeg", 0xff, 0xd8, 0xff, 0xd9]);
  assert(bytes.length > 200_000 && bytes.length <= 700_000 && JSON.stringify(message).length < 1_048_576);
});

Deno.test("a slow call reports progress, and once cancelled frees the queue and sends no action", async () => {
  await using mock = startMock();
  mock.finds({ x: 100, y: 200, width: 400, height: 120 });
  await using mcp = await startMcp({ args: ["--url", mock.url] });
  await mcp.ok("connect_to_session");
  const undo = mock.on("GET ~/source", hang);
  const controller = new AbortController();
  const slow = mcp.call("get_page_source", {}, {
    signal: controller.signal,
    onprogress: () => queued.abort() || controller.abort(),
  });
  const queued = new AbortController();
  const tap = mcp.call("tap_element", { target: "OK" }, { signal: queued.signal });
  await until(() => mock.seen("GET ~/source").length === 1);
  undo();
  await Promise.all([assertRejects(() => slow), assertRejects(() => tap)]);
  assertMatch(await mcp.ok("get_page_source"), /Button text="OK"/);
  assertEquals([mock.seen("POST ~/element/*/click"), mcp.protocolErrors], [[], []]);
});

Deno.test("calls sent in parallel run one after another", async () => {
  const counter = (count) =>
    android(widget("Button", { id: "plus" }), widget("TextView", { id: "count", text: `n${count}` }));
  await using mock = startMock({ source: counter(0) });
  mock.finds(strip());
  mock.on("POST ~/element/*/click", () => void (mock.source = counter(mock.seen("POST ~/element/*/click").length)));
  await using mcp = await startMcp({ args: ["--url", mock.url] });
  const [, ...taps] = await Promise.all([
    mcp.ok("connect_to_session"),
    ...[1, 2, 3].map(() => mcp.ok("tap_element", { target: "id=plus" })),
  ]);
  taps.forEach((text, i) => assertMatch(text, new RegExp(`text="n${i + 1}" id=count \\(was text="n${i}"\\)`)));
});

Deno.test("the session that we created is deleted when the client stops reading", async () => {
  await using mock = startMock();
  await using server = await startServer(fromSource("--url", mock.url), {
    env: { MCP_APPIUM_CAPS: '{"platformName": "iOS"}' },
  });
  await server.call("connect_to_session", { create: true });
  await server.stopReading();
  await server.send("tools/list");
  assertEquals([(await server.exited).code, mock.sessions.map(({ id }) => id)], [0, ["s1"]]);
});

Deno.test("loopback traffic bypasses a proxy, with an ordinary request line", async () => {
  await using proxy = startMock();
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const env = { HTTP_PROXY: proxy.url, http_proxy: proxy.url, ALL_PROXY: proxy.url, NO_PROXY: "", no_proxy: "" };
  await using mcp = await startMcp({ args: ["--url", `http://127.0.0.1:${listener.addr.port}`], env });
  const reply = mcp.call("connect_to_session");
  const connection = await Promise.race([listener.accept(), reply]);
  assertEquals(proxy.requests, []);
  const head = new Uint8Array(21);
  await connection.read(head);
  assertEquals(new TextDecoder().decode(head), "GET /status HTTP/1.1\r");
  connection.close();
  await reply;
});

Deno.test("a locator built to freeze the server is refused, never forwarded, and the next call works", async () => {
  const rows = Array.from({ length: 390 }, (_, i) => widget("TextView", { text: `${"a".repeat(60)}${i}` }));
  await using mock = startMock({ source: android(rows) });
  await using mcp = await startMcp({ args: ["--url", mock.url] });
  const locators = [
    'uiautomator=new UiSelector().textMatches("(a+)+(?=b)")',
    "//*[count(//*[count(//*[count(//*) > 0]) > 0]) > 0]",
  ];
  assertMatch(await mcp.ok("check_locators", { locators }), /2 locators: 2 unchecked/);
  await mcp.ok("get_page_source");
  assertEquals(mock.requests.filter(({ method }) => method === "POST"), []);
});
