// Builds the environment that makes a test framework load its reporter. This is apart from install.ts, so that the main
// thread can import it without the reporters' text.
import { delimiter, join, resolve } from "node:path";

/** Test runners and linters skip a folder whose name starts with a dot. */
export const REPORTERS_FOLDER = ".reporters";

export const PYTEST_PLUGIN = "mcp_appium_pytest";
export const ROBOT_LISTENER = "python/mcp_appium_robot.py";
export const NODE_PRELOAD = "node/preload.cjs";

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
    if (!env[name]?.includes(value)) result[name] = env[name] ? env[name] + separator + value : value;
  };
  // PYTHONPATH has no way to quote its delimiter.
  if (!folder.includes(delimiter)) {
    append("PYTHONPATH", delimiter, join(folder, "python"));
    if (needsNamedPlugin(env, command)) append("PYTEST_PLUGINS", ",", PYTEST_PLUGIN);
  }
  // Robot splits its options as a shell does, but knows no backslash escapes.
  append("ROBOT_OPTIONS", " ", `--listener '${join(folder, ROBOT_LISTENER).replaceAll("'", `'"'"'`)}'`);
  append("NODE_OPTIONS", " ", `--require "${join(folder, NODE_PRELOAD).replace(/["\\]/g, "\\$&")}"`);
  return result;
}
