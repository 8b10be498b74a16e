// Writes the reporters into the record folder.
import { basename, join } from "node:path";
import { writeWhole } from "../trace/files.ts";
import { NAMES } from "../trace/layout.ts";
import { NODE_PRELOAD, PYTEST_PLUGIN, REPORTERS_FOLDER, ROBOT_LISTENER } from "./environment.ts";
import nodeClient from "./node/client.cjs" with { type: "text" };
import nodePreload from "./node/preload.cjs" with { type: "text" };
import webdriverioReporter from "./node/webdriverio.cjs" with { type: "text" };
import pythonClient from "./python/mcp_appium_client.py" with { type: "text" };
import pytestLoader from "./python/mcp_appium_pytest.py" with { type: "text" };
import pytestPlugin from "./python/mcp_appium_pytest_plugin.py" with { type: "text" };
import robotLoader from "./python/mcp_appium_robot.py" with { type: "text" };
import robotListener from "./python/mcp_appium_robot_listener.py" with { type: "text" };

const PYTHON_PACKAGE = "python/mcp_appium_reporter-1.dist-info";

/**
 * The files, by their path in the reporters' folder. pytest finds its plugin through a package's entry point. If the
 * plugin were named in PYTEST_PLUGINS, pytest would refuse to start wherever a script or tox has replaced PYTHONPATH.
 */
const FILES: Record<string, string> = {
  "python/mcp_appium_client.py": pythonClient,
  "python/mcp_appium_pytest_plugin.py": pytestPlugin,
  "python/mcp_appium_robot_listener.py": robotListener,
  [`python/${PYTEST_PLUGIN}.py`]: pytestLoader,
  [ROBOT_LISTENER]: robotLoader,
  [`${PYTHON_PACKAGE}/METADATA`]: "Metadata-Version: 2.1\nName: mcp-appium-reporter\nVersion: 1\n",
  [`${PYTHON_PACKAGE}/entry_points.txt`]: `[pytest11]\n${PYTEST_PLUGIN} = ${PYTEST_PLUGIN}\n`,
  "node/client.cjs": nodeClient,
  "node/webdriverio.cjs": webdriverioReporter,
  [NODE_PRELOAD]: nodePreload,
};

/** Resolves to undefined if the file is gone, which another shard may have seen to. */
function unlessGone<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => error instanceof Deno.errors.NotFound ? undefined : Promise.reject(error));
}

/**
 * Removes all but our own files. A record folder may come from a CI cache or a download, and Python would run a
 * sitecustomize.py or a compiled module that it found here. `name` is "" for the reporters' folder itself.
 */
async function removeForeignFiles(path: string, name: string): Promise<void> {
  const info = await unlessGone(Deno.lstat(path));
  if (!info) return;
  const prefix = name && `${name}/`;
  if (info.isDirectory && Object.keys(FILES).some((file) => file.startsWith(prefix))) {
    for await (const entry of Deno.readDir(path)) await removeForeignFiles(join(path, entry.name), prefix + entry.name);
  } else if (!info.isFile || !(Object.hasOwn(FILES, name) || NAMES.unfinished.test(basename(path)))) {
    await unlessGone(Deno.remove(path, { recursive: true }));
  }
}

/** Each file is written atomically, and after the files that it loads, because shards share a record folder. */
export async function installReporters(recordFolder: string): Promise<void> {
  const folder = join(recordFolder, REPORTERS_FOLDER);
  // The first try fails if another shard's Python writes into __pycache__ while that folder is being removed.
  await removeForeignFiles(folder, "").catch(() => removeForeignFiles(folder, ""));
  for (const [name, text] of Object.entries(FILES)) await writeWhole(join(folder, name), text);
}
