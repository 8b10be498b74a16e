// Plays an assistant: starts the real server on its built-in sample screen, and calls it over MCP.
// @ts-types="@modelcontextprotocol/sdk/client/index"
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { join } from "node:path";
import { VARIABLES } from "../lib/cli/options.ts";
import { commandLine } from "../lib/cli/program.ts";
import { ROOT } from "./release.ts";

const STEPS: [title: string, tool: string, args: Record<string, unknown>][] = [
  ["The assistant reads the screen.", "get_page_source", {}],
  ["It asks for locators, as Python.", "suggest_locators", { syntax: "python" }],
  ["It checks one that it had guessed, and gets the real one.", "check_locators", {
    locators: ["accessibility_id=checkout_button"],
  }],
];

// The sample screen needs no file and no network, so the server is given neither.
const scope = { read: [], write: [], net: [], env: VARIABLES };
const [command, ...args] = commandLine({ form: "checkout", entry: join(ROOT, "main.ts") }, scope, Deno.execPath());
// The server needs Deno's own settings, such as where its cache is, but none of the user's settings for us.
const env = Object.fromEntries(Object.entries(Deno.env.toObject()).filter(([name]) => !VARIABLES.includes(name)));

const client = new Client({ name: "mcp-appium-demo", version: "1" });
await client.connect(new StdioClientTransport({ command, args: [...args, "--demo"], env }));
try {
  for (const [title, name, input] of STEPS) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    const [{ text }] = content as { text: string }[];
    console.log(`# ${title}\n> ${name} ${JSON.stringify(input)}\n\n${text}\n`);
    if (isError) Deno.exitCode = 1;
  }
} finally {
  await client.close();
}
