// The listener plays the user's own proxy here. It is the only one to be asked for the hosts under .test.
import { assertEquals, assertMatch } from "../support/assert.ts";
import { assertPasses, head, startSockets, withJson } from "../recorder/sockets.ts";
import { ESTABLISHED, OK, sendThrough, startForward } from "./support.ts";

const LOGIN = `Proxy-Authorization: Basic ${btoa("me:p@ss")}`;
const withLogin = (host) => ({ HTTP_PROXY: `http://me:p%40ss@${host}`, HTTPS_PROXY: `http://me:p%40ss@${host}` });

Deno.test("the user's proxy gets the full URL and its credentials, but no loopback traffic", async () => {
  using sockets = startForward(withLogin);
  const request = ["GET http://shop.test/cart HTTP/1.1", "Host: shop.test"];
  const { test, server: proxy } = await sendThrough(sockets, head(...request));
  assertEquals(await proxy.through(), head(...request, LOGIN));
  await assertPasses(proxy, test, OK);
  await test.send(head(`GET http://${sockets.host}/status HTTP/1.1`));
  assertEquals(await (await sockets.accept()).through(), head("GET /status HTTP/1.1"));
});

Deno.test("a tunnel does not reuse the connection of an earlier request", async () => {
  using sockets = startForward(withLogin);
  const { test, server: proxy } = await sendThrough(sockets, head("GET http://shop.test/ HTTP/1.1"));
  await proxy.through();
  await assertPasses(proxy, test, OK);
  await test.send(head("CONNECT shop.test:80 HTTP/1.1"));
  const next = sockets.accept().then((second) => second.through());
  assertMatch(await Promise.race([next, test.through()]), /^CONNECT shop.test:80 /);
});

Deno.test("a tunnel leads through the user's proxy, and one to a device cloud is noted", async () => {
  using sockets = startForward(withLogin);
  for (const host of ["github.test:443", "hub-cloud.browserstack.test:443"]) {
    const { test, server: proxy } = await sendThrough(sockets, head(`CONNECT ${host} HTTP/1.1`));
    assertEquals(await proxy.through(), head(`CONNECT ${host} HTTP/1.1`, `Host: ${host}`, LOGIN));
    await assertPasses(proxy, test, head("HTTP/1.0 200 Fine"), ESTABLISHED);
    await assertPasses(test, proxy, "\x16\x03\x01");
  }
  assertEquals([...sockets.recorder.traffic.cloudHosts], ["hub-cloud.browserstack.test:443"]);
});

Deno.test("a client can answer the challenge of the user's proxy itself", async () => {
  using sockets = startForward((host) => ({ HTTP_PROXY: host }));
  const { test, server: proxy } = await sendThrough(sockets, head("CONNECT shop.test:443 HTTP/1.1"));
  await proxy.through();
  await assertPasses(proxy, test, head("HTTP/1.1 407 Who?", "Proxy-Authenticate: Basic", "Content-Length: 0"));
  await test.send(head("CONNECT shop.test:443 HTTP/1.1", LOGIN));
  assertEquals(
    await (await sockets.accept()).through(),
    head("CONNECT shop.test:443 HTTP/1.1", "Host: shop.test:443", LOGIN),
  );
});

Deno.test("an https server at --url is reached through the user's proxy, which sees only TLS", async () => {
  using sockets = startSockets(() => "https://cloud.test", withLogin);
  const { server: proxy } = await sendThrough(sockets, head("GET /status HTTP/1.1", "Host: 127.0.0.1"));
  assertEquals(await proxy.through(), head("CONNECT cloud.test:443 HTTP/1.1", "Host: cloud.test:443", LOGIN));
  await proxy.send(ESTABLISHED);
  assertEquals(await proxy.read(2), "\x16\x03");
});

Deno.test("a SOCKS5 proxy is given its login and the server's name", async () => {
  using sockets = startForward((host) => ({ ALL_PROXY: `socks5h://me:p%40ss@${host}` }));
  const { test, server: proxy } = await sendThrough(sockets, head("GET http://shop.test:8080/cart HTTP/1.1"));
  const steps = [
    ["\x05\x02\x00\x02", "\x05\x02"],
    ["\x01\x02me\x04p@ss", "\x01\x00"],
    ["\x05\x01\x00\x03\x09shop.test\x1f\x90", "\x05\x00\x00\x01\x7f\x00\x00\x01\x00\x00"],
    [head("GET /cart HTTP/1.1"), OK],
  ];
  for (const [expected, reply] of steps) {
    assertEquals(await proxy.read(expected.length), expected);
    await proxy.send(reply);
  }
  assertEquals(await test.read(OK.length), OK);
});

Deno.test("a proxy of an unknown kind is not bypassed, and its credentials are not shown", async () => {
  using sockets = startForward((host) => ({ HTTP_PROXY: `socks4://me:secret@${host}` }));
  const test = await sockets.connect();
  await test.send(head("GET http://shop.test/ HTTP/1.1"));
  assertMatch(await test.through(), /^HTTP\/1.1 502 /);
  const { message } = JSON.parse(await test.through("}}")).value;
  assertEquals(message, "mcp-appium's recorder: your proxy setting is not an http, https or socks5 URL");
});

Deno.test("a capture takes the same way as its session: through Java's proxy, with both logins", async () => {
  using sockets = startForward((host) => ({
    JAVA_TOOL_OPTIONS: `-Dhttp.proxyHost=${
      host.replace(":", " -Dhttp.proxyPort=")
    } -Dhttp.proxyUser=me -Dhttp.proxyPassword=p@ss`,
  }));
  const url = "http://grid.test:4444/wd/hub/session";
  const headers = ["User-Agent: selenium/4 (java unix)", `Authorization: Basic ${btoa("user:key")}`];
  const { test, server: proxy } = await sendThrough(
    sockets,
    withJson({ capabilities: {} }, `POST ${url} HTTP/1.1`, ...headers),
  );
  await proxy.through("{}}");
  await assertPasses(
    proxy,
    test,
    withJson({ value: { sessionId: "s", capabilities: { platformName: "Android" } } }, "HTTP/1.1 200 OK"),
  );
  await test.send(withJson({ using: "id", value: "pay" }, `POST ${url}/s/elements HTTP/1.1`, ...headers));
  await proxy.through("}");
  await assertPasses(proxy, test, withJson({ value: [] }, "HTTP/1.1 200 OK"));
  await test.send(head(`DELETE ${url}/s HTTP/1.1`, ...headers));
  const capture = await (await sockets.accept()).through();
  assertMatch(capture, new RegExp(`^GET ${url}/s/`));
  for (const header of [LOGIN, headers[1]]) assertMatch(capture, new RegExp(`\n${header}\r`, "i"));
});
