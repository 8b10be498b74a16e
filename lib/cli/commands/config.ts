import type { Config } from "../../core/config.ts";
import { usageError } from "../../core/errors.ts";
import { CAPS } from "../../core/limits.ts";
import { DEFAULT_URL } from "../../webdriver/address.ts";
import { Server } from "../../webdriver/server.ts";
import { log, print, type Run } from "../command.ts";
import { type Setting, variableOf } from "../options.ts";
import { serverScope } from "../permissions.ts";
import { commandLine, type Program, thisProgram } from "../program.ts";

interface Entry {
  command: string;
  args: string[];
  env: Record<string, string>;
}

const NAME = "appium";
const CREDENTIALS = "USER:KEY@";

const json = (section: string, extra: object = {}) => (entry: Entry) =>
  JSON.stringify({ [section]: { [NAME]: { ...extra, ...entry } } }, null, 2);

/** Formats an entry for Codex. JSON.stringify quotes the strings, since a JSON string is also a valid TOML string. */
function toml({ command, args, env }: Entry): string {
  return [
    `[mcp_servers.${NAME}]`,
    `command = ${JSON.stringify(command)}`,
    `args = [${args.map((arg) => JSON.stringify(arg)).join(", ")}]`,
    // Deno's first run downloads the dependencies, and Codex waits only 10 s.
    "startup_timeout_sec = 60",
    // Codex strips the environment, and Windows opens no socket without this variable.
    ...Deno.build.os === "windows" ? ['env_vars = ["SystemRoot"]'] : [],
    "",
    `[mcp_servers.${NAME}.env]`,
    ...Object.entries(env).map(([name, value]) => `${name} = ${JSON.stringify(value)}`),
  ].join("\n");
}

const CLIENTS = new Map<string, { file: string; format(entry: Entry): string }>([
  ["vscode", { file: ".vscode/mcp.json in your project", format: json("servers", { type: "stdio" }) }],
  ["claude-code", { file: ".mcp.json in your project", format: json("mcpServers", { type: "stdio" }) }],
  ["claude-desktop", {
    file: "claude_desktop_config.json (Settings, Developer, Edit Config)",
    format: json("mcpServers"),
  }],
  ["cursor", {
    file: ".cursor/mcp.json in your project or home folder",
    format: json("mcpServers", { type: "stdio" }),
  }],
  ["codex", { file: "~/.codex/config.toml", format: toml }],
  ["gemini", { file: ".gemini/settings.json in your project or home folder", format: json("mcpServers") }],
]);

/**
 * Returns the variables for an entry. A client strips the environment and chooses the working directory, so every
 * setting is written out, and every path is absolute.
 */
function buildVariables(config: Config): Record<string, string> {
  const { address, authorization } = new Server(config.url);
  const url = authorization ? address.replace("://", `://${CREDENTIALS}`) : address;
  const settings: [Setting, string | number | boolean | undefined][] = [
    ["url", url !== DEFAULT_URL && url],
    ["caps-file", config.capsFile],
    ["platform", config.platform],
    ["screens", config.screens],
    ["tests", config.tests],
    ["syntax", config.syntax],
    ["read-only", config.readOnly],
    ["allow-execute", config.allowExecute],
    ["max-chars", config.maxChars < CAPS.replyChars && config.maxChars],
    ["watch", config.watch],
    ["record", config.record],
  ];
  return Object.fromEntries(
    settings.filter(([, value]) => value).map(([name, value]) => [variableOf(name), `${value}`]),
  );
}

function buildEntry(program: Program, config: Config): Entry {
  // MCP_APPIUM_CAPS may hold access keys, so the entry names the capabilities file instead.
  const scope = serverScope({ ...config, capsJson: undefined });
  const [command, ...args] = commandLine(program, scope, Deno.execPath());
  return { command, args: config.demo ? [...args, "--demo"] : args, env: buildVariables(config) };
}

/** Prints only the entry to standard output, so that the output can be redirected into a new file. */
export const run: Run = async ({ operands, config }) => {
  const client = operands.length === 1 ? CLIENTS.get(operands[0].toLowerCase()) : undefined;
  if (!client) throw usageError(`config takes one CLIENT: ${[...CLIENTS.keys()].join(", ")}`);
  const entry = client.format(buildEntry(thisProgram(), config));
  await print(entry);
  log(`Add this to ${client.file}.`);
  if (entry.includes(CREDENTIALS)) log("Credentials are never printed: put yours in place of USER:KEY.");
  if (config.capsJson) log("MCP_APPIUM_CAPS is left out, since it may hold keys: add it, or use the file.");
  return 0;
};
