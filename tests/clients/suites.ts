// Runs a folder of tests as its owner would: with pytest, JUnit 5 or Robot Framework, and the real Appium client.
//
// Each runner takes the folder and { url, capabilities, page?, androidSource? }. `page` is the address that a browser
// opens first, and `androidSource` is the screen that the real Android server shows first.
// A suite opens that session with the `driver` or `shared_driver` fixture, with `support.AppiumSession.open()`, or with
// `Open Session` of appium_session.resource.
// Each runner resolves to { code, output, junit, tests: [{ name, failure? }] }, and writes nothing into the folder.
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { XmlDocument } from "libxml2-wasm";
import { tempFolder } from "../support/folder.ts";
import { installServer } from "../support/install.ts";
import { installed } from "../support/installed.ts";
import { runCommand } from "../support/mcp.ts";

const PYTHON_SUPPORT = join(import.meta.dirname, "python");
const JAVA_SUPPORT = join(import.meta.dirname, "java");
const PYTHON = installed("python-clients", join(PYTHON_SUPPORT, "requirements.txt"));
const JAVA = installed("java-client", join(JAVA_SUPPORT, "pom.xml"));

/** Skips a test when pytest and Robot Framework are not installed. */
export const needsPythonClient = PYTHON.needed;
export const needsJavaClient = JAVA.needed;

function readTests(junit) {
  const document = XmlDocument.fromString(junit);
  try {
    return document.find("//testcase").map((test) => {
      const failure = test.get("failure | error");
      return { name: test.attr("name").value, failure: failure ? failure.attr("message")?.value ?? "" : undefined };
    });
  } finally {
    document.dispose();
  }
}

/** `report` is where the command leaves its JUnit XML. */
async function runSuite(command, report, cwd, { url, capabilities, page = "", androidSource = "" }) {
  const env = {
    APPIUM_URL: url,
    APPIUM_CAPABILITIES: JSON.stringify(capabilities),
    START_PAGE: page,
    START_SOURCE: androidSource,
    PYTHONPATH: PYTHON_SUPPORT,
    PYTHONDONTWRITEBYTECODE: "1",
    NO_PROXY: "127.0.0.1,localhost",
    no_proxy: "127.0.0.1,localhost",
    LC_ALL: "C.UTF-8",
  };
  const { code, stdout, stderr } = await runCommand(command, { cwd, env });
  const output = stdout + stderr;
  const junit = await Deno.readTextFile(report).catch(() => Promise.reject(new Error(`No test ran:\n${output}`)));
  return { code, output, junit, tests: readTests(junit) };
}

const python = (module, ...args) => [join(PYTHON.folder, "bin", "python"), "-m", module, ...args];

export async function runPytest(folder, session) {
  using out = tempFolder();
  const report = join(out.path, "junit.xml");
  const plugins = ["-p", "appium_session", "-p", "no:cacheprovider"];
  return await runSuite(python("pytest", "--tb=short", ...plugins, "--junit-xml", report), report, folder, session);
}

export async function runRobot(folder, session) {
  using out = tempFolder();
  const report = join(out.path, "junit.xml");
  const outputs = ["--outputdir", out.path, "--xunit", report, "--log", "NONE", "--report", "NONE"];
  return await runSuite(python("robot", ...outputs, "."), report, folder, session);
}

/** Runs the test file with the WebdriverIO packages that are installed in tests/servers/webdriverio. */
export async function runWebdriverio(file, session) {
  using out = tempFolder();
  const report = join(out.path, "junit.xml");
  const command = [Deno.execPath(), "test", "-A", "--no-check", "--frozen", "--junit-path", report, file];
  return await runSuite(command, report, await installServer("webdriverio"), session);
}

export async function runJUnit(folder, session) {
  using out = tempFolder();
  const jars = join(JAVA.folder, "*");
  const sources = [folder, JAVA_SUPPORT].flatMap((root) =>
    readdirSync(root, { recursive: true }).filter((name) => name.endsWith(".java")).map((name) => join(root, name))
  );
  const options = ["-encoding", "UTF-8", "-proc:none", "-cp", jars, "-d", out.path];
  const compiled = await runCommand(["javac", "-J-XX:TieredStopAtLevel=1", ...options, ...sources]);
  if (compiled.code !== 0) throw new Error(`The suite does not compile:\n${compiled.stderr}`);
  const command = [
    ...["java", "-XX:TieredStopAtLevel=1", "-cp", out.path + delimiter + jars],
    ...["org.junit.platform.console.ConsoleLauncher", "execute", "--disable-banner", "--disable-ansi-colors"],
    ...["--include-engine", "junit-jupiter", "--scan-class-path", out.path, "--reports-dir", out.path],
  ];
  return await runSuite(command, join(out.path, "TEST-junit-jupiter.xml"), folder, session);
}
