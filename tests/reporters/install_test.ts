import { existsSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { reporterEnvironment } from "../../lib/recorder/reporters/environment.ts";
import { installReporters } from "../../lib/recorder/reporters/install.ts";
import { filesIn } from "../recorder/on_disk.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";

const URL = "http://127.0.0.1:1";
const OWN = {
  PYTHONPATH: "src",
  PYTEST_PLUGINS: "mine",
  ROBOT_OPTIONS: "-L DEBUG",
  NODE_OPTIONS: "--no-warnings",
  A: "1",
};

Deno.test("the environment keeps the user's own values, ahead of ours", () => {
  const folder = resolve("my record", ".reporters");
  assertEquals(reporterEnvironment("my record", URL, OWN, ["pytest"]), {
    ...OWN,
    MCP_APPIUM_RECORDER_URL: URL,
    PYTHONPATH: `src${delimiter}${join(folder, "python")}`,
    ROBOT_OPTIONS: `-L DEBUG --listener '${join(folder, "python", "mcp_appium_robot.py")}'`,
    NODE_OPTIONS: `--no-warnings --require ${JSON.stringify(join(folder, "node", "preload.cjs"))}`,
  });
});

Deno.test("the pytest plugin is named only to a pytest that would not find it, and whose PYTHONPATH is sure", () => {
  const off = { ...OWN, PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" };
  const cases = [
    [off, [".venv/bin/pytest"], "record", "mine,mcp_appium_pytest"],
    [OWN, ["python", "-m", "pytest", "--disable-plugin-autoload"], "record", "mine,mcp_appium_pytest"],
    [off, ["tox"], "record", "mine"],
    [off, ["pytest"], `a${delimiter}b`, "mine"],
  ];
  for (const [env, command, record, expected] of cases) {
    assertEquals(reporterEnvironment(record, URL, env, command).PYTEST_PLUGINS, expected);
  }
});

Deno.test("shards install the reporters at once, and no other file stays among them", async () => {
  using clean = tempFolder();
  await installReporters(clean.path);
  using record = tempFolder({
    ".reporters/python/sitecustomize.py": "planted",
    ".reporters/python/__pycache__/mcp_appium_client.cpython-311.pyc": "planted",
    ".reporters/python/mcp_appium_client.py/__init__.py": "planted",
    ".reporters/python/mcp_appium_pytest.py": "planted",
    ".reporters/package.json": "planted",
  });
  await installReporters(record.path);
  await Promise.all([1, 2, 3].map(() => installReporters(record.path)));
  const contents = ({ path }) => filesIn(path).map((name) => [name, Deno.readTextFileSync(join(path, name))]);
  assertEquals(contents(record), contents(clean));
});

Deno.test("a link in the record folder is replaced, and what it points to is left alone", async () => {
  for (const link of [".reporters", ".reporters/python"]) {
    using elsewhere = tempFolder({ "notes.txt": "mine" });
    using record = tempFolder();
    Deno.mkdirSync(join(record.path, link, ".."), { recursive: true });
    symlinkSync(elsewhere.path, join(record.path, link));
    await installReporters(record.path);
    assertEquals(filesIn(elsewhere.path), ["notes.txt"]);
    assert(existsSync(join(record.path, ".reporters/python/mcp_appium_pytest.py")));
  }
});
