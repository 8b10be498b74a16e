// Checks that a build of the program serves the MCP 2.x client, which validates each result against its protocol's
// schema.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { childEnv } from "../support/mcp.ts";

/** Each of the client's negotiation modes, and the protocol version that the mode must agree on. */
export const MODES = {
  legacy: { mode: "legacy", version: "2025-11-25" },
  automatic: { mode: "auto", version: "2026-07-28" },
  pinned: { mode: { pin: "2026-07-28" }, version: "2026-07-28" },
};

export async function connectIn({ mode }, [command, ...args]) {
  const client = new Client({ name: "mcp-appium-tests", version: "0.0.0" }, { versionNegotiation: { mode } });
  await client.connect(new StdioClientTransport({ command, args, env: childEnv() }));
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.close() });
}

export async function assertServes(negotiation, command) {
  await using client = await connectIn(negotiation, [...command, "--demo"]);
  assertEquals(client.getNegotiatedProtocolVersion(), negotiation.version);
  assertEquals([client.getServerVersion().name, client.getServerCapabilities()], ["mcp-appium", { tools: {} }]);
  assertMatch(client.getInstructions(), /Never guess a locator/);
  assertMatch((await client.listTools()).tools.map(({ name }) => name).join(), /get_page_source/);
  assertMatch((await client.callTool({ name: "get_page_source" })).content[0].text, /^Built-in sample screen/);
  assertEquals((await client.callTool({ name: "get_element_info", arguments: {} })).isError, true);
}
