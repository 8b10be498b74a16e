// The baseline: an MCP server whose tools only fetch the page source and return it.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const server = new Server({ name: "bare", version: "0" }, { capabilities: { tools: {} } });
server.setRequestHandler(CallToolRequestSchema, async () => {
  const { value } = await (await fetch(`${Deno.args[1]}/session/s1/source`)).json();
  return { content: [{ type: "text", text: value }] };
});
await server.connect(new StdioServerTransport());
