// In forward mode, a suite's other traffic must arrive as it would with no recorder.
import { REPORTER_PATH, TEST_HEADER } from "../../lib/recorder/endpoint.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { assertPasses, head, startSockets, withJson } from "../recorder/sockets.ts";
import { ESTABLISHED, OK, openTunnel, sendThrough, startForward } from "./support.ts";

const TLS_HELLO = "\x16\x03\x01\x00\x02\xff\x00";

Deno.test("a request with a full URL loses only what was meant for the proxy", async () => {
  using sockets = startForward();
  const kept = ["Host: shop.test", "Origin: https://page.test", "X-Twice: 1", "x-twice: \xe9", "Content-Length: 2"];
  const { test, server } = await sendThrough(sockets, head(`GET http://${sockets.host}?q HTTP/1.1`));
  assertEquals(await server.through(), head("GET /?q HTTP/1.1"));
  await assertPasses(server, test, OK);
  const forProxy = ["Proxy-Connection: keep-alive", "Proxy-Authorization: Basic eA==", `${TEST_HEADER}: t`];
  await assertPasses(
    test,
    server,
    head(`PROPFIND http://me:key@${sockets.host}//a/../b%2F?q=%ff HTTP/1.1`, ...forProxy, ...kept) + "\x00\xff",
    head("PROPFIND //a/../b%2F?q=%ff HTTP/1.1", ...kept) + "\x00\xff",
  );
});

Deno.test("one connection may ask for several hosts in turn", async () => {
  using sockets = startForward();
  using other = startForward();
  const test = await sockets.connect();
  for (const each of [sockets, other, sockets]) {
    await test.send(head(`GET http://${each.host}/ HTTP/1.1`));
    const server = await each.accept();
    await server.through();
    await assertPasses(server, test, OK);
  }
});

Deno.test("Expect and each piece of a streamed body pass at once, even on paths like WebDriver's", async () => {
  using sockets = startForward();
  for (const path of ["/upload", "/session", "/api/session/42/element", REPORTER_PATH]) {
    const headers = ["Expect: 100-continue", "Transfer-Encoding: chunked"];
    const { test, server } = await sendThrough(
      sockets,
      head(`POST http://${sockets.host}${path} HTTP/1.1`, ...headers),
    );
    assertEquals(await server.through(), head(`POST ${path} HTTP/1.1`, ...headers));
    await assertPasses(server, test, head("HTTP/1.1 100 Go On"));
    for (const piece of ["1\r\n{\r\n", "1\r\n}\r\n", "0\r\n\r\n"]) await assertPasses(test, server, piece);
    for (const piece of [head("HTTP/1.1 200 OK", headers[1]), "1\r\n{\r\n", "1\r\n}\r\n", "0\r\n\r\n"]) {
      await assertPasses(server, test, piece);
    }
  }
  assertEquals(sockets.recorder.sessionCount, 0);
});

Deno.test("a server learns at once that the client of its stream has left", async () => {
  using sockets = startForward();
  const { test, server } = await sendThrough(sockets, head(`GET http://${sockets.host}/events HTTP/1.1`));
  await server.through();
  await assertPasses(server, test, head("HTTP/1.1 200 OK", "Content-Type: text/event-stream"));
  test.close();
  assertEquals(await server.read(), "");
});

Deno.test("a WebSocket passes, by a full URL and inside a tunnel", async () => {
  using sockets = startForward();
  const upgrade = ["Upgrade: websocket", "Connection: Upgrade", "Origin: https://page.test"];
  const byUrl = await sendThrough(sockets, head(`GET ws://${sockets.host}/chat HTTP/1.1`, ...upgrade));
  const tunnelled = await openTunnel(sockets);
  await tunnelled.test.send(head("GET /chat HTTP/1.1", ...upgrade));
  for (const { test, server } of [byUrl, tunnelled]) {
    assertEquals(await server.through(), head("GET /chat HTTP/1.1", ...upgrade));
    await assertPasses(server, test, head("HTTP/1.1 101 Switching Protocols", "Upgrade: websocket") + "\x81\x00");
    await assertPasses(test, server, "\x88\x00");
  }
});

Deno.test("a tunnel carries any protocol, whichever side speaks first, and passes a half-close on", async () => {
  using sockets = startForward();
  for (const opening of [TLS_HELLO, "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", "PING", undefined]) {
    const { test, server } = await openTunnel(sockets);
    if (opening) await assertPasses(test, server, opening);
    await assertPasses(server, test, "220 ready\r\n");
    await test.endSending();
    assertEquals(await server.read(), "");
    await server.send("last words");
    server.close();
    assertEquals(await test.read(), "last words");
  }
  assertEquals([sockets.recorder.traffic.tunnels, sockets.recorder.traffic.cloudHosts.size], [4, 0]);
});

Deno.test("a server that is down gives no reply, so a poll cannot take it for started", async () => {
  using sockets = startForward();
  sockets.stopServer();
  const poll = await sockets.connect();
  await poll.send(head(`GET http://${sockets.host}/status HTTP/1.1`));
  assertEquals(await poll.read(), "");
  const tunnel = await sockets.connect();
  await tunnel.send(head(`CONNECT ${sockets.host} HTTP/1.1`));
  assertMatch(await tunnel.through(), /^HTTP\/1.1 502 /);
  assertEquals([sockets.recorder.problems.size, sockets.recorder.traffic.unreachableHosts.size], [0, 0]);
});

Deno.test("urlopen and curl get the 502 that they treat most like a refused connection", async () => {
  using sockets = startForward();
  sockets.stopServer();
  const badGateway = (length) => head("HTTP/1.1 502 Bad Gateway", "Connection: close", `Content-Length: ${length}`);
  const cases = [["GET", "Python-urllib/3.11", badGateway(0)], ["GET", "curl/8", badGateway(1)], [
    "HEAD",
    "curl/8",
    "",
  ]];
  for (const [method, userAgent, expected] of cases) {
    const poll = await sockets.connect();
    await poll.send(head(`${method} http://${sockets.host}/status HTTP/1.1`, `User-Agent: ${userAgent}`));
    assertEquals(await poll.read(), expected);
  }
});

Deno.test("a server's dropped connection is not shown to urllib3 as the silence after which it would tap again", async () => {
  using sockets = startForward();
  for (const [userAgent, expected] of [["selenium/4 (python linux)", "HTTP/1.1"], ["selenium/4 (java unix)", ""]]) {
    const tap = head(`POST http://${sockets.host}/session/s/element/e/click HTTP/1.1`, `User-Agent: ${userAgent}`);
    const { test, server } = await sendThrough(sockets, tap);
    await server.through();
    server.close();
    assertEquals(await test.read(), expected);
  }
});

Deno.test("a WebDriver server that is down is named in a warning, and its session is recorded as refused", async () => {
  using sockets = startForward();
  sockets.stopServer();
  const { recorder, host } = sockets;
  for (const [body, count] of [[{ user: "me" }, 0], [{ capabilities: { alwaysMatch: {} } }, 1]]) {
    const test = await sockets.connect();
    await test.send(withJson(body, `POST http://${host}/session HTTP/1.1`));
    assertEquals([await test.read(), recorder.sessionCount, recorder.problems.size], ["", count, count]);
  }
  assertEquals(recorder.problems.get("server_unreachable").address, `http://${host}`);
  assertEquals([...recorder.traffic.unreachableHosts], [host]);
});

Deno.test("the recorder's own address leads to --url and the reporters' endpoint, however it is asked for", async () => {
  using sockets = startSockets((host) => `http://me:key@${host}`, () => ({}));
  const { ownHost } = sockets;
  for (const [opening, origin] of [["", ""], ["", `http://${ownHost}`], [head(`CONNECT ${ownHost} HTTP/1.1`), ""]]) {
    const test = await sockets.connect();
    await test.send(opening);
    if (opening) assertEquals(await test.through(), ESTABLISHED);
    await test.send(
      withJson(
        { event: "start", id: "t", name: "pays" },
        `POST ${origin}${REPORTER_PATH} HTTP/1.1`,
        `Host: ${ownHost}`,
      ),
    );
    assertMatch(await test.through(), /^HTTP\/1.1 200 /);
    await test.through("}");
    await test.send(head(`GET ${origin}/status HTTP/1.1`, `Host: ${ownHost}`));
    const expected = head("GET /status HTTP/1.1", `Host: ${sockets.host}`, `Authorization: Basic ${btoa("me:key")}`);
    assertEquals(await (await sockets.accept()).through(), expected);
  }
});

Deno.test("a request that names the host of --url is not given its credentials", async () => {
  using sockets = startSockets((host) => `http://me:key@${host}/wd/hub`, () => ({}));
  const { server } = await sendThrough(sockets, head(`GET http://${sockets.host}/status HTTP/1.1`));
  assertEquals(await server.through(), head("GET /status HTTP/1.1"));
});

Deno.test("a web page cannot use the recorder's own address, and no request loops", async () => {
  using sockets = startForward();
  const { ownHost } = sockets;
  const alias = ownHost.replace("127.0.0.1", "0.0.0.0");
  const cases = [
    [403, head("GET /status HTTP/1.1", "Host: page.test")],
    [403, head(`POST http://${ownHost}${REPORTER_PATH} HTTP/1.1`, `Host: ${ownHost}`, "Origin: http://page.test")],
    [403, head(`CONNECT ${ownHost} HTTP/1.1`) + head("GET / HTTP/1.1", `Host: ${ownHost}`, "Origin: http://page.test")],
    [400, head("CONNECT no-port HTTP/1.1")],
    [400, head("GET http://[bad/ HTTP/1.1")],
    [502, head(`CONNECT ${alias} HTTP/1.1`) + head("GET / HTTP/1.1")],
  ];
  for (const [status, request] of cases) {
    const test = await sockets.connect();
    await test.send(request);
    assertMatch((await test.through("}}")).replace(ESTABLISHED, ""), new RegExp(`^HTTP/1.1 ${status} `));
  }
});
