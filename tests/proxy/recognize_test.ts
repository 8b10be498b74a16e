// In forward mode, a request is recorded only if there is evidence that it is WebDriver, and that a test sent it.
import { readUserProxies } from "../../lib/recorder/proxy/environment.ts";
import { assertEquals } from "../support/assert.ts";
import { startMock, webDriverError } from "../support/mock.ts";
import { webDriverClient } from "../support/webdriver.ts";
import { APP, inSession, startFolder, textFilesIn } from "../recorder/on_disk.ts";
import { assertPasses, head, withJson } from "../recorder/sockets.ts";
import { miss, startRig } from "../recorder/support.ts";
import { fetchThrough, openTunnel, sendThrough, startForward } from "./support.ts";

const W3C = { capabilities: { alwaysMatch: {} } };
const FIND = { using: "id", value: "pay" };
const SELENIUM = "User-Agent: selenium/4.51.0 (python linux)";
const CREATED = { value: { sessionId: "42", capabilities: { directConnectHost: "shop.test" } } };

/** Sends a request by its full URL, and has the server give `reply`. Resolves to the body that the client gets. */
async function exchange(sockets, [path, body, ...headers], reply) {
  const { test, server } = await sendThrough(
    sockets,
    withJson(body, `POST http://${sockets.host}${path} HTTP/1.1`, ...headers),
  );
  await server.through();
  await server.read(JSON.stringify(body).length);
  await server.send(withJson(reply, "HTTP/1.1 200 OK", "Connection: close"));
  await test.through();
  return JSON.parse(await test.read());
}

Deno.test("these requests start a recording", async () => {
  const requests = [
    ["/session", W3C],
    ["/wd/hub/session", { capabilities: { firstMatch: [{}] } }],
    ["/session", { desiredCapabilities: {} }],
    ["/session", { capabilities: {} }, SELENIUM],
    ["/session", { capabilities: { alwaysMatch: { profile: "x".repeat(500_000) } } }],
    ["/session/42/element", FIND, SELENIUM],
    ["/session/42/elements", FIND, "User-Agent: webdriver/10.2.0"],
  ];
  for (const request of requests) {
    using sockets = startForward();
    await exchange(sockets, request, CREATED);
    assertEquals(sockets.recorder.liveSessions().map(({ id }) => id), ["42"], request[0]);
  }
});

Deno.test("these requests are neither recorded nor changed, even when the reply looks like a new session", async () => {
  const requests = [
    ["/session", { user: "me", password: "secret" }],
    ["/session", { user: "me" }, SELENIUM],
    ["/session", { capabilities: { video: true } }],
    ["/session", W3C, "Origin: http://page.test"],
    ["/session", W3C, "User-Agent: appium"],
    ["/se/grid/node/session", W3C, SELENIUM],
    ["/api/session/42", {}, SELENIUM],
    ["/api/session/42/element", FIND, "User-Agent: python-requests/2.32"],
    ["/session/%zz/element", FIND, "User-Agent: axios/1.20.0"],
  ];
  using sockets = startForward();
  for (const request of requests) {
    assertEquals(await exchange(sockets, request, CREATED), CREATED, JSON.stringify(request));
    assertEquals(sockets.recorder.sessionCount, 0, JSON.stringify(request));
  }
});

Deno.test("a known session is followed for any client, under each name of its server", async () => {
  using sockets = startForward();
  const named = (name) => ({ ...sockets, host: sockets.host.replace("127.0.0.1", name) });
  await exchange(named("0.0.0.0"), ["/session", W3C], CREATED);
  for (const name of ["0.0.0.0", "localhost", "127.0.0.1"]) {
    sockets.clock.advance(1000);
    await exchange(named(name), ["/session/42/element", FIND], { value: null });
    assertEquals([sockets.recorder.lastHeard, sockets.recorder.sessionCount], [sockets.clock.date(), 1], name);
  }
});

Deno.test("plain HTTP inside a tunnel is recorded", async () => {
  using sockets = startForward();
  const { test, server } = await openTunnel(sockets);
  await assertPasses(test, server, withJson(W3C, "POST /session HTTP/1.1", "host: grid.test"));
  await assertPasses(server, test, withJson({ value: { sessionId: "s", capabilities: {} } }, "HTTP/1.1 200 OK"));
  await assertPasses(test, server, head("GET /session/s/title HTTP/1.1"));
  assertEquals([sockets.recorder.sessionCount, sockets.recorder.traffic.tunnels], [1, 0]);
});

Deno.test("sessions on two servers are each captured on their own, and an app's login is stored nowhere", async () => {
  using folder = startFolder();
  await using first = startMock();
  await using second = startMock({ basePath: "/wd/hub" });
  await using app = startMock({ routes: { "POST /session": { sessionId: "app-token" } } });
  const rig = await folder.run(async ({ url }) => {
    const fetch = fetchThrough(url);
    await webDriverClient(app.url, { fetch }).send("POST", "/session", { user: "app-user" });
    await webDriverClient(app.url, { fetch }).send("DELETE", "/session/app-token").catch(() => {});
    await Promise.all([first, second].map((mock) => {
      return inSession(webDriverClient(mock.url, { fetch }), (session) => session.find("id", `on-${mock.port}`), APP);
    }));
  }, { options: { forward: readUserProxies({}) } });

  const failures = await folder.failures();
  assertEquals(failures.map(({ locator }) => locator.value).sort(), [`on-${first.port}`, `on-${second.port}`].sort());
  assertEquals([first, second].map((mock) => mock.seen("GET ~/source").length > 0), [true, true]);
  assertEquals([app.requests.length, rig.mock.requests.length], [2, 0]);
  assertEquals(textFilesIn(folder.path).filter((text) => /app-(user|token)/.test(text)), []);
});

Deno.test("a poll that arrives while the session quits is not a failure", async () => {
  await using rig = startRig();
  const session = await rig.open();
  rig.mock.on("POST ~/element", webDriverError(404, "invalid session id"));
  rig.mock.on("DELETE ~", () => miss(session, "late"));
  await session.quit();
  assertEquals(rig.mock.seen("POST ~/element").length, 1);
  assertEquals(rig.recorder.listFailures().filter(({ grade }) => grade !== "last screen"), []);
});

Deno.test("a session that a Grid passes on to its node through the recorder is followed once, at the Grid", async () => {
  using folder = startFolder();
  const sessionId = crypto.randomUUID();
  await using node = startMock({ routes: { "POST /session": { sessionId, capabilities: APP } } });
  node.sessions.push({ id: sessionId, capabilities: APP });
  await folder.run(async ({ url }) => {
    const fetch = fetchThrough(url);
    const passOn = async (request) => {
      const body = await request.text() || undefined;
      const headers = { "user-agent": "selenium/4.47.0 (java unix)" };
      return await fetch(node.url + new URL(request.url).pathname, { method: request.method, headers, body });
    };
    await using grid = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, passOn);
    const suite = webDriverClient(`http://127.0.0.1:${grid.addr.port}`, { fetch });
    await inSession(suite, (session) => session.find("id", "pay"));
  }, { options: { forward: readUserProxies({}) } });
  const [failure, ...others] = await folder.failures();
  assertEquals([failure.grade, failure.kind, failure.locator.value, others], ["likely", "absent", "pay", []]);
  assertEquals(Deno.readTextFileSync(failure.screen), node.source);
  assertEquals(textFilesIn(folder.path).join().match(/"verb":"find"/g).length, 1);
});
