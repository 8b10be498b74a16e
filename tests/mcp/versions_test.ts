import manifest from "../../deno.json" with { type: "json" };
import { assertEquals, assertMatch, assertRejects } from "../support/assert.ts";
import { hang, startMock } from "../support/mock.ts";
import { fromSource, spawn } from "../support/process.ts";
import { until } from "../support/time.ts";
import { assertServes, connectIn, MODES } from "./versions.ts";

const SERVER = { name: "mcp-appium", version: manifest.version };

const naming = (version, capabilities = { "io.modelcontextprotocol/clientCapabilities": {} }) => ({
  _meta: { "io.modelcontextprotocol/protocolVersion": version, ...capabilities },
});

for (const [name, negotiation] of Object.entries(MODES)) {
  Deno.test(`the 2.x client gets ${negotiation.version} in its ${name} mode`, async () => {
    await assertServes(negotiation, fromSource());
  });
}

Deno.test("initialize may follow server/discover, and each request is answered in its own protocol", async () => {
  await using server = spawn(fromSource("--demo"));
  const { instructions, ...found } = await server.request("server/discover", naming("2026-07-28"));
  const complete = { resultType: "complete", _meta: { "io.modelcontextprotocol/serverInfo": SERVER } };
  const uncached = { ...complete, ttlMs: 0, cacheScope: "private" };
  assertEquals(found, { supportedVersions: ["2026-07-28"], capabilities: { tools: {} }, ...uncached });

  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "tests", version: "0" } };
  assertEquals(await server.request("initialize", hello), {
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: SERVER,
    instructions,
  });
  const { tools, ...besideTools } = await server.request("tools/list");
  assertEquals([besideTools, await server.request("ping")], [{}, {}]);
  assertEquals(await server.request("tools/list", naming("2026-07-28")), { tools, ...uncached });
  for (const [meta, fields] of [[{}, {}], [naming("2026-07-28"), complete]]) {
    const { content, ...besideContent } = await server.request("tools/call", { name: "get_page_source", ...meta });
    assertEquals([content.length, besideContent], [1, fields]);
  }
});

Deno.test("a request that breaks the protocol that it names is refused, and not run", async () => {
  await using mock = startMock();
  await using server = spawn(fromSource("--url", mock.url));
  async function errorOf(method, meta) {
    await server.send(method, { name: "get_page_source", ...meta });
    return (await server.next()).error;
  }
  for (const method of ["server/discover", "tools/call"]) {
    const { code, data } = await errorOf(method, naming("2031-01-01"));
    assertEquals([code, data], [-32022, { supported: ["2026-07-28"], requested: "2031-01-01" }]);
    assertEquals((await errorOf(method, naming(2026))).code, -32602);
    assertEquals((await errorOf(method, naming("2026-07-28", {}))).code, -32602);
  }
  for (const method of ["ping", "resources/list"]) {
    assertEquals((await errorOf(method, naming("2026-07-28"))).code, -32601);
  }
  assertEquals(mock.requests, []);
});

Deno.test("under 2026-07-28 a slow call reports progress, and can be cancelled", async () => {
  await using mock = startMock();
  await using client = await connectIn(MODES.pinned, fromSource("--url", mock.url));
  const undo = mock.on("GET ~/source", hang);
  const controller = new AbortController();
  const options = { signal: controller.signal, onprogress: () => controller.abort() };
  await assertRejects(() => client.callTool({ name: "get_page_source" }, options));
  undo();
  assertEquals(controller.signal.aborted, true);
  assertMatch((await client.callTool({ name: "get_page_source" })).content[0].text, /Button text="OK"/);
});

Deno.test("a call with the id 0 can be cancelled, and is answered under that id otherwise", async () => {
  await using mock = startMock();
  await using server = spawn(fromSource("--url", mock.url));
  const params = { name: "get_page_source", ...naming("2026-07-28") };
  const call = JSON.stringify({ jsonrpc: "2.0", id: 0, method: "tools/call", params });
  const undo = mock.on("GET ~/source", hang);
  await server.write(call);
  await until(() => mock.seen("GET ~/source").length === 1);
  undo();
  await server.write(JSON.stringify({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 0 } }));
  await server.send("tools/call", params);
  assertEquals((await server.next()).id, 1);
  await server.write(call);
  assertEquals((await server.next()).id, 0);
});
