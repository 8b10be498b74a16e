// Builds an MCP bundle (.mcpb): one executable, and the manifest from which a host builds its settings form.
import { chmodSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import project from "../deno.json" with { type: "json" };
import { SUMMARY } from "../lib/cli/help.ts";
import { type Setting, variableOf } from "../lib/cli/options.ts";
import { SERVER_INFO } from "../lib/mcp/protocol.ts";
import { TOOLS } from "../lib/mcp/tools/mod.ts";
import { DEFAULT_URL } from "../lib/webdriver/address.ts";
import { deno, ROOT } from "./release.ts";

/**
 * The packer has its own lock file, since everyone who runs a checkout downloads all that the project's lock file
 * lists.
 */
export const MCPB_CONFIG: string[] = ["--config", join(ROOT, ".scripts", "mcpb", "deno.json"), "--frozen"];

export function mcpb(...args: string[]): Promise<string> {
  return deno("run", "-A", ...MCPB_CONFIG, "@anthropic-ai/mcpb", ...args);
}

export const DESCRIPTION: string = SUMMARY[0].toUpperCase() + SUMMARY.slice(1);

interface Field {
  setting: Setting;
  type: "string" | "file" | "directory" | "boolean";
  title: string;
  description: string;
  sensitive?: boolean;
  default?: boolean;
}

/** The settings that a host asks its user for. Each may be left empty. */
export const FIELDS: Field[] = [
  {
    setting: "url",
    type: "string",
    title: "Server URL",
    description: `Appium or a Selenium Grid. Leave it empty for ${DEFAULT_URL}.`,
    // A cloud's URL holds a user name and a key.
    sensitive: true,
  },
  {
    setting: "caps-file",
    type: "file",
    title: "Capabilities file",
    description: "Needed only to create a session, not to attach to your test's.",
  },
  {
    setting: "tests",
    type: "directory",
    title: "Tests folder",
    description: "The test code whose locators the assistant may audit. It is only read.",
  },
  {
    setting: "record",
    type: "directory",
    title: "Record folder",
    description: "Where the recorder keeps the failures and screens of your test runs.",
  },
  {
    setting: "allow-execute",
    type: "boolean",
    title: "Allow execute",
    description: "Lets the assistant run any mobile: command or page script, on sessions that it created.",
    default: false,
  },
];

/** Maps a target's operating system to Node's name for it. */
const PLATFORMS: Record<string, string> = { linux: "linux", macos: "darwin", windows: "win32" };

const keyOf = ({ setting }: Field): string => setting.replaceAll("-", "_");

function buildManifest(target: string, entryPoint: string): object {
  const env = FIELDS.map((field) => [variableOf(field.setting), `\${user_config.${keyOf(field)}}`]);
  return {
    manifest_version: "0.3",
    ...SERVER_INFO,
    description: DESCRIPTION,
    author: { name: `The ${SERVER_INFO.name} authors` },
    license: project.license,
    server: {
      type: "binary",
      entry_point: entryPoint,
      mcp_config: { command: `\${__dirname}/${entryPoint}`, args: [], env: Object.fromEntries(env) },
    },
    compatibility: { platforms: [PLATFORMS[target.split("-")[0]]] },
    tools: TOOLS.map(({ name, description }) => ({ name, description })),
    // The server lists more tools than these when a tests folder or a record folder is set, or execute is allowed.
    tools_generated: true,
    user_config: Object.fromEntries(FIELDS.map((field) => {
      const { setting: _, ...shown } = field;
      return [keyOf(field), { ...shown, required: false }];
    })),
  };
}

/** Writes the bundle into the executable's folder, which must have NOTICES.txt. Packing also validates the manifest. */
export async function packBundle(target: string, executable: string): Promise<string> {
  const outputPath = `${executable.replace(/\.exe$/, "")}.mcpb`;
  const entryPoint = basename(executable);
  const contents = await Deno.makeTempDir();
  try {
    await Deno.copyFile(executable, join(contents, entryPoint));
    chmodSync(join(contents, entryPoint), 0o755);
    await Deno.copyFile(join(dirname(executable), "NOTICES.txt"), join(contents, "NOTICES.txt"));
    const manifest = JSON.stringify(buildManifest(target, entryPoint), null, 2);
    await Deno.writeTextFile(join(contents, "manifest.json"), manifest);
    await mcpb("pack", contents, outputPath);
    return outputPath;
  } finally {
    await Deno.remove(contents, { recursive: true });
  }
}
