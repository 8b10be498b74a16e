// Writes the reporters into the record folder, and builds the environment that makes a test framework load them.
import { delimiter, join, resolve } from "node:path";
import { writeWhole } from "../trace/files.ts";
import pythonClient from "./python/mcp_appium_client.py" with { type: "text" };
import pytestPlugin from "./python/mcp_appium_pytest.py" with { type: "text" };

/** Test runners and linters skip a folder whose name starts with a dot. */
export const REPORTERS_FOLDER = ".reporters";

const PYTEST_PLUGIN = "mcp_appium_pytest";
const PYTHON_PACKAGE = "python/mcp_appium_reporter-1.dist-info";

/**
 * The files, by their path in the reporters' folder. pytest finds its plugin through a package's entry point. If the
 * plugin were named in PYTEST_PLUGINS, pytest would refuse to start wherever a script or tox has replaced PYTHONPATH.
 */
const FILES: Record<string, string> = {
  "python/mcp_appium_client.py": pythonClient,
  [`python/${PYTEST_PLUGIN}.py`]: pytestPlugin,
  [`${PYTHON_PACKAGE}/METADATA`]: "Metadata-Version: 2.1\nName: mcp-appium-reporter\nVersion: 1\n",
  [`${PYTHON_PACKAGE}/entry_points.txt`]: `[pytest11]\n${PYTEST_PLUGIN} = ${PYTEST_PLUGIN}\n`,
};

/** Each file is written atomically, and after the files that it loads, because shards share a record folder. */
export async function installReporters(recordFolder: string): Promise<void> {
  for (const [path, text] of Object.entries(FILES)) await writeWhole(join(recordFolder, REPORTERS_FOLDER, path), text);
}

/** True when the command starts pytest itself, with its search for plugins turned off. */
function needsNamedPlugin(env: Record<string, string>, command: string[]): boolean {
  const isPytest = /(^|[\\/])py\.?test(\.exe)?$/.test(command[0]) || (command[1] === "-m" && command[2] === "pytest");
  const options = [...command, ...(env.PYTEST_ADDOPTS ?? "").split(/\s+/)];
  return isPytest && (!!env.PYTEST_DISABLE_PLUGIN_AUTOLOAD || options.includes("--disable-plugin-autoload"));
}

/** Returns the whole environment of the test command. Each variable keeps the user's own value, ahead of ours. */
export function reporterEnvironment(
  recordFolder: string,
  recorderUrl: string,
  env: Record<string, string>,
  command: string[],
): Record<string, string> {
  const folder = resolve(recordFolder, REPORTERS_FOLDER);
  const result: Record<string, string> = { ...env, MCP_APPIUM_RECORDER_URL: recorderUrl };
  const append = (name: string, separator: string, value: string) => {
    result[name] = env[name] ? env[name] + separator + value : value;
  };
  // PYTHONPATH has no way to quote its delimiter.
  if (!folder.includes(delimiter)) {
    append("PYTHONPATH", delimiter, join(folder, "python"));
    if (needsNamedPlugin(env, command)) append("PYTEST_PLUGINS", ",", PYTEST_PLUGIN);
  }
  return result;
}
