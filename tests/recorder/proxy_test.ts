import { gzipSync } from "node:zlib";
import { UserError } from "../../lib/core/errors.ts";
import { PLACE_HEADER, TEST_HEADER } from "../../lib/recorder/endpoint.ts";
import { Recorder } from "../../lib/recorder/recorder.ts";
import { assertEquals, assertMatch, assertStringIncludes, assertThrows } from "../support/assert.ts";
import { freePort } from "../support/ports.ts";
import { assertPasses, head, startSockets, withJson } from "./sockets.ts";

const HOST = "Host: 127.0.0.1";
const STATUS = head("GET /status HTTP/1.1", HOST);
const OK = head("HTTP/1.1 200 OK", "Content-Length: 2") + "{}";

/** Connects a test to the server, and answers one request, so that later requests reuse the connection. */
async function connected(sockets) {
  const test = await sockets.connect();
  await test.send(STATUS);
  const server = await sockets.accept();
  await server.through();
  await server.send(OK);
  assertEquals(await test.read(OK.length), OK);
  return { test, server };
}

Deno.test("a request passes with only its Host changed", async () => {
  using sockets = startSockets();
  const { test, server } = await connected(sockets);
  const request = (host) =>
    head("POST /a/../b%2F?q=%ff HTTP/1.1", "X-Twice: 1", host, "x-twice: \xe9", "Content-Length: 3") + "\x00\xff{";
  await test.send(request(HOST));
  const expected = request(`Host: ${sockets.host}`);
  assertEquals(await server.read(expected.length), expected);
});

Deno.test("replies pass byte for byte", async () => {
  using sockets = startSockets();
  const { test, server } = await connected(sockets);
  const zipped = gzipSync("x".repeat(500)).toString("latin1");
  const replies = [
    head("HTTP/1.1 200 Fine", "Content-Encoding: gzip", `Content-Length: ${zipped.length}`) + zipped,
    head("HTTP/1.1 500 Oops", "Set-Cookie: a=1", "X-A: 1", "Set-Cookie: b=2", "X-A: 2", "Content-Length: 1") + "<",
    head("HTTP/1.1 303 See Other", `Location: http://${sockets.host}/next`, "Content-Length: 0"),
    head("HTTP/1.1 102 Processing") + head("HTTP/1.1 204 No Content"),
    head("HTTP/1.1 200 OK", "Transfer-Encoding: chunked") + "2;x=y\r\n{}\r\n0\r\nX-Sum: 1\r\n\r\n",
  ];
  for (const reply of replies) {
    await test.send(STATUS);
    await server.through();
    await server.send(reply);
    assertEquals(await test.read(reply.length), reply);
  }
  const [bodiless, unframed] = [head("HTTP/1.1 200 OK", "Content-Length: 9"), head("HTTP/1.1 200 OK") + "to the end"];
  await test.send(head("HEAD /status HTTP/1.1", HOST) + STATUS);
  for (const reply of [bodiless, unframed]) {
    await server.through();
    await server.send(reply);
  }
  server.close();
  assertEquals(await test.read(), bodiless + unframed);
});

Deno.test("the headers that reporters add do not reach the server", async () => {
  using sockets = startSockets();
  const { test, server } = await connected(sockets);
  const request = head(
    "GET /session/s/source HTTP/1.1",
    HOST,
    `${TEST_HEADER.toUpperCase()}: a`,
    `${PLACE_HEADER}: b:1`,
  );
  await assertPasses(test, server, request, head("GET /session/s/source HTTP/1.1", `Host: ${sockets.host}`));
});

Deno.test("irregular replies that clients can read pass byte for byte", async () => {
  using sockets = startSockets();
  const { test, server } = await connected(sockets);
  const replies = [
    head("HTTP/1.1 200 OK", "Content-Length: 2", "Content-Length: 2") + "{}",
    head("HTTP/1.1 200 OK", "Content-Length: 2, 2") + "{}",
    head("HTTP/1.1 200 OK", "X-Folded: a", "\tContent-Length: 9", "Content-Length:", " 2") + "{}",
    head("HTTP/1.1 200", "no colon", "Content-Length : 2") + "{}",
    head("HTTP/1.1 200 OK", "Content-Length: 99", "Transfer-Encoding: chunked") + "2\r\n{}\r\n0\r\n\r\n",
    "HTTP/1.1 200 OK\nContent-Length: 2\n\n{}",
    "HTTP/1.1 200 OK\nTransfer-Encoding: chunked\n\n2\n{}\n0\n\n",
    OK,
  ];
  // Each reply must end in the right place, or the next request would not get through.
  for (const reply of replies) {
    await test.send(head("GET /session/s/title HTTP/1.1", HOST));
    await server.through();
    await assertPasses(server, test, reply);
  }
});

Deno.test("a reply that cannot be read becomes a 502 that says why", async () => {
  using sockets = startSockets();
  const cases = [
    [head("HTTP/1.1 200 OK", "Content-Length: 2", "Content-Length: 3") + "{}", "Content-Length is not one number"],
    [head("HTTP/1.1 200 OK", "Content-Length: -1"), "Content-Length is not one number"],
    [head("HTTP/1.1 200 OK", "Transfer-Encoding: chunked") + "{}\r\n", "a chunk has no size"],
    ["SSH-2.0-OpenSSH\r\n", "does not start with an HTTP/1 status line"],
    ["HTTP/1.1 200 OK\r\n" + `X-Long: ${"x".repeat(1000)}\r\n`.repeat(262), "the headers are too long"],
  ];
  for (const [reply, reason] of cases) {
    const { test, server } = await connected(sockets);
    await test.send(head("POST /session HTTP/1.1", HOST));
    await server.through();
    await server.send(reply);
    assertMatch(await test.through(), /^HTTP\/1.1 502 /);
    assertMatch(await test.through("}}"), new RegExp(`the reply from ${sockets.host} cannot be read: .*${reason}`));
  }
});

Deno.test("a new session is followed, without its directConnect keys, however large its reply is", async () => {
  for (const profile of ["", "x".repeat(1_000_000)]) {
    using sockets = startSockets();
    const { test, server } = await connected(sockets);
    await test.send(head("POST /session HTTP/1.1", HOST));
    await server.through();
    const capabilities = { platformName: "iOS", profile };
    const direct = { "appium:directConnectHost": "device.test", directConnectPort: 443 };
    await assertPasses(
      server,
      test,
      withJson({ value: { sessionId: "s", capabilities: { ...capabilities, ...direct } } }, "HTTP/1.1 200 OK"),
      withJson(
        { value: { sessionId: "s", capabilities } },
        "HTTP/1.1 200 OK",
        "Content-Type: application/json; charset=utf-8",
      ),
    );
    assertEquals(sockets.recorder.liveSessions().map(({ id, capabilities }) => [id, capabilities.platformName]), [[
      "s",
      "iOS",
    ]]);
  }
});

Deno.test("a session with BiDi keeps its WebSocket URL, and gives a warning", async () => {
  using sockets = startSockets();
  const { test, server } = await connected(sockets);
  for (const [webSocketUrl, problems] of [[false, []], ["ws://127.0.0.1/bidi", ["bidi_session"]]]) {
    await test.send(head("POST /session HTTP/1.1", HOST));
    await server.through();
    await assertPasses(
      server,
      test,
      withJson({ value: { sessionId: "s", capabilities: { webSocketUrl } } }, "HTTP/1.1 200 OK"),
    );
    assertEquals([...sockets.recorder.problems.keys()], problems);
  }
});

Deno.test("a request that its client does not finish is not left waiting at the server", async () => {
  using sockets = startSockets();
  const { test, server } = await connected(sockets);
  await test.send(head("POST /upload HTTP/1.1", HOST, "Content-Length: 100") + "half");
  await server.through("half");
  test.close();
  assertEquals(await server.read(), "");
});

Deno.test("large bodies are streamed in both directions", async () => {
  using sockets = startSockets();
  const { test, server } = await connected(sockets);
  const part = "0123456789abcdef".repeat(65536);
  const length = `Content-Length: ${part.length * 24}`;
  for (const [from, to, line] of [[test, server, "POST /upload HTTP/1.1"], [server, test, "HTTP/1.1 200 OK"]]) {
    await from.send(head(line, HOST, length));
    assertStringIncludes(await to.through(), length);
    // Each part must arrive before the next is sent.
    for (let i = 0; i < 24; i++) {
      const [, arrived] = await Promise.all([from.send(part), to.read(part.length)]);
      assertEquals(arrived === part, true);
    }
  }
});

Deno.test("a chunked request that expects 100 Continue gets through", async () => {
  using sockets = startSockets();
  const { test, server } = await connected(sockets);
  await test.send(head("POST /session/s/url HTTP/1.1", HOST, "Expect: 100-continue", "Transfer-Encoding: chunked"));
  assertEquals(await test.through(), head("HTTP/1.1 100 Continue"));
  await test.send("2\r\n{}\r\n0\r\n\r\n");
  await server.through();
  assertEquals(await server.through(), "2\r\n{}\r\n0\r\n\r\n");
});

Deno.test("a slow session start holds up no other test", async () => {
  using sockets = startSockets();
  const slow = await connected(sockets);
  await slow.test.send(head("POST /session HTTP/1.1", HOST, "Content-Length: 0"));
  await slow.server.through();
  await connected(sockets);
  await slow.server.send(OK);
  assertEquals(await slow.test.read(OK.length), OK);
});

Deno.test("when the server dies the test sees the same dropped connection, and nothing is sent again", async () => {
  for (const partialReply of ["", head("HTTP/1.1 200 OK", "Content-Length: 100") + "half"]) {
    using sockets = startSockets();
    const { test, server } = await connected(sockets);
    await test.send(head("POST /session/s/element/e/click HTTP/1.1", HOST, "Content-Length: 0"));
    await server.through();
    await server.send(partialReply);
    server.close();
    assertEquals(await test.read(), partialReply);
    await (await sockets.connect()).send(STATUS);
    assertMatch(await (await sockets.accept()).through(), /^GET \/status /);
  }
});

Deno.test("when a test closes its connection, the server's connection is closed too", async () => {
  using sockets = startSockets();
  const { test, server } = await connected(sockets);
  await test.send(STATUS);
  await server.through();
  sockets.clock.advance(5000);
  test.close();
  assertEquals(await server.read(), "");
});

Deno.test("a test that half-closes after sending gets its reply, or is disconnected if none comes", async () => {
  for (const reply of [OK, ""]) {
    using sockets = startSockets();
    const { test, server } = await connected(sockets);
    await test.send(STATUS);
    await test.endSending();
    await server.through();
    if (reply) await server.send(reply);
    else await sockets.clock.endWaitOfAtMost(600_000);
    assertEquals([await test.read(), await server.read()], [reply, ""]);
  }
});

Deno.test("a test in a container may use its name for this machine", async () => {
  using sockets = startSockets();
  for (const host of ["host.docker.internal:4724", "host.containers.internal"]) {
    await (await sockets.connect()).send(head("GET /status HTTP/1.1", `Host: ${host}`));
    assertMatch(await (await sockets.accept()).through(), /^GET \/status /);
  }
});

Deno.test("an idle connection that the server ends is replaced", async () => {
  using sockets = startSockets();
  const { test, server } = await connected(sockets);
  await server.send(head("HTTP/1.1 408 Request Timeout", "Content-Length: 0"));
  assertEquals(await server.read(), "");
  await test.send(STATUS);
  const next = await sockets.accept();
  await next.through();
  await next.send(OK);
  assertEquals(await test.read(OK.length), OK);
});

Deno.test("a server that is down is named in a WebDriver error, without its credentials", async () => {
  using sockets = startSockets((host) => `http://me:cloud-key@${host}`);
  sockets.stopServer();
  const test = await sockets.connect();
  await test.send(STATUS);
  assertMatch(await test.through(), /^HTTP\/1.1 502 /);
  const { value } = JSON.parse(await test.through("}}"));
  assertEquals(value.error, "unknown error");
  assertStringIncludes(value.message, `cannot reach http://${sockets.host} (`);
});

Deno.test("an upgraded connection becomes a tunnel", async () => {
  using sockets = startSockets();
  const { test, server } = await connected(sockets);
  await test.send(head("GET /bidi/s HTTP/1.1", HOST, "Origin: http://127.0.0.1", "Upgrade: websocket"));
  await server.through();
  const accepted = head("HTTP/1.1 101 Switching Protocols", "Upgrade: websocket") + "\x81\x00";
  await server.send(accepted);
  assertEquals(await test.read(accepted.length), accepted);
  await test.send("\x88\x00");
  assertEquals(await server.read(2), "\x88\x00");
});

Deno.test("the configured base path and credentials are added only where the test gave none", async () => {
  using sockets = startSockets((host) => `http://me:k%2Fy@${host}/wd/hub/`);
  const cases = [
    ["/status", [], `Authorization: Basic ${btoa("me:k/y")}`],
    ["/wd/hub/status", ["authorization: Bearer own"], "authorization: Bearer own"],
  ];
  for (const [path, headers, expected] of cases) {
    await (await sockets.connect()).send(head(`GET ${path} HTTP/1.1`, HOST, ...headers));
    const arrived = await (await sockets.accept()).through();
    assertEquals(arrived, head("GET /wd/hub/status HTTP/1.1", `Host: ${sockets.host}`, expected));
  }
});

Deno.test("web pages, other hosts and unclear requests are refused, and never forwarded", async () => {
  using sockets = startSockets();
  const cases = [
    [403, "GET /status HTTP/1.1", HOST, "Origin: https://shop.test"],
    [403, "GET /status HTTP/1.1", HOST, "Origin: http://127.0.0.1:3000"],
    [403, "GET /status HTTP/1.1", HOST, "Origin: null"],
    [403, "GET /status HTTP/1.1", HOST, "Sec-Fetch-Site: cross-site"],
    [403, "GET /status HTTP/1.1", "Host: shop.test"],
    [403, "GET /status HTTP/1.1", "Host: host.docker.internal.shop.test"],
    [403, "GET /status HTTP/1.1"],
    [400, `GET http://${sockets.host}/status HTTP/1.1`, HOST],
    [400, `CONNECT ${sockets.host} HTTP/1.1`, HOST],
    [400, "POST /session HTTP/1.1", HOST, "Content-Length: 1", "Transfer-Encoding: chunked"],
    [400, "GET /status HTTP/1.1", HOST, "no colon"],
  ];
  // A request that is wrongly forwarded gets no reply, so each case also watches the server, and fails without hanging.
  const firstForwarded = sockets.accept().then((server) => server.through());
  for (const [status, ...lines] of cases) {
    const test = await sockets.connect();
    await test.send(head(...lines) + (lines.includes("Transfer-Encoding: chunked") ? "0\r\n\r\n" : ""));
    assertMatch(await Promise.race([test.through(), firstForwarded]), new RegExp(`^HTTP/1.1 ${status} `));
  }
  await (await sockets.connect()).send(head("GET http://localhost/first HTTP/1.1", "Host: localhost"));
  assertMatch(await firstForwarded, /^GET \/first /);
});

Deno.test("the recorder refuses to forward to itself", () => {
  const port = freePort();
  for (const host of ["127.0.0.1", "localhost", "0.0.0.0"]) {
    assertThrows(() => new Recorder(`http://${host}:${port}`, port).listen(), UserError, "would forward to itself");
  }
});
