// The sandbox's main thread reads this list, so it imports nothing that a command runs.
import type { Config } from "../../core/config.ts";
import { hostOf } from "../../webdriver/address.ts";
import type { Command } from "../command.ts";
import type { FlagKinds } from "../options.ts";

export const LOOPBACK: string[] = ["127.0.0.0/8", "localhost", "[::1]"];

function recorderHost(port?: string | number): string | false {
  return Number.isInteger(Number(port)) && Number(port) > 0 && Number(port) < 65536 && `127.0.0.1:${Number(port)}`;
}

const ofServer = (config: Config, ...hosts: (string | false)[]) => ({
  read: [!config.capsJson && config.capsFile, config.screens],
  net: [...LOOPBACK, hostOf(config.url), ...hosts],
});

const ofSource: Command["needs"] = ({ operands: [source], flags, config }) => ({
  read: [source !== "live" && source, flags.from, flags.baseline],
  net: [source === "live" && hostOf(config.url)],
});

/** In the order of the help. */
export const COMMANDS: Command[] = [{
  help: [["mcp-appium [options]", "Serve MCP on standard input and output"]],
  needs: ({ config }) => ofServer(config, recorderHost(config.watch)),
  load: () => import("./serve.ts"),
}, {
  name: "tree",
  help: [["mcp-appium tree SOURCE", "Print the screen as a compact tree"]],
  flags: { json: "switch" },
  needs: ofSource,
  load: () => import("./tree.ts"),
}, {
  name: "locators",
  help: [["mcp-appium locators SOURCE", "Print proven locators for each element"]],
  flags: { json: "switch" },
  needs: ofSource,
  load: () => import("./locators.ts"),
}, {
  name: "check",
  help: [
    ["mcp-appium check SOURCE LOCATOR…", "Check locators, and repair those that fail"],
    ["    --from FILE", "  Read more locators, one a line"],
    ["    --baseline FILE", "  A saved screen on which they worked"],
  ],
  flags: { json: "switch", from: "value", baseline: "value" },
  needs: ofSource,
  load: () => import("./check.ts"),
}, {
  name: "watch",
  help: [["mcp-appium watch PORT", "Record a test's failures and print their diagnoses"]],
  needs: ({ operands, config }) => ({ net: [hostOf(config.url), recorderHost(operands[0] ?? config.watch)] }),
  load: () => import("./watch.ts"),
}, {
  name: "doctor",
  help: [["mcp-appium doctor", "Check the server, sessions, capabilities and permissions"]],
  needs: ({ config }) => ofServer(config),
  load: () => import("./doctor.ts"),
}, {
  name: "config",
  help: [["mcp-appium config CLIENT", "Print the entry for vscode, claude-code, claude-desktop,"], [
    "",
    "cursor, codex or gemini",
  ]],
  load: () => import("./config.ts"),
}];

/** A flag may come before its command's name, so all of them are read together. */
export const COMMAND_FLAGS: FlagKinds = Object.assign({}, ...COMMANDS.map(({ flags }) => flags));

export function commandNamed(name?: string): Command | undefined {
  return COMMANDS.find((command) => command.name === name);
}
