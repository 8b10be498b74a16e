// Turns the released server's APK, with the stand-ins, into classes for the JVM. They are kept in a cache folder.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { installServer } from "../../support/install.ts";
import { needs } from "../../support/needs.ts";

const HERE = import.meta.dirname;
const STAND_INS = join(HERE, "..", "stand-ins");
const CACHE = join(Deno.env.get("XDG_CACHE_HOME") || join(homedir(), ".cache"), "mcp-appium-tests");
/** Debian installs enjarify for its own Python, which may not be the first on the PATH. */
const PYTHON = "/usr/bin/python3";
const COPY_LIBRARIES = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies";

function succeeds(program, ...args) {
  try {
    return new Deno.Command(program, { args }).outputSync().success;
  } catch {
    return false;
  }
}

const isOnPath = (program) => Deno.env.get("PATH").split(delimiter).some((path) => existsSync(join(path, program)));

export const needsAndroidServer = needs(["javac", "mvn"].every(isOnPath) && succeeds(PYTHON, "-c", "import enjarify"));

async function run(program, ...args) {
  const { success, stdout, stderr } = await new Deno.Command(program, { args }).output();
  const decoder = new TextDecoder();
  if (!success) throw new Error(`${program} failed:\n${decoder.decode(stdout)}${decoder.decode(stderr)}`);
}

function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name)).sort();
}

/** Resolves to a folder that `fill` has filled. Its name depends on `inputs`, so a changed input gets a new one. */
async function cached(name, inputs, fill) {
  const hash = inputs.reduce((sum, path) => sum.update(readFileSync(path)), createHash("sha256"));
  const folder = join(CACHE, `${name}-${hash.digest("hex").slice(0, 16)}`);
  await Deno.mkdir(CACHE, { recursive: true });
  // Another test process may be building too.
  using lock = await Deno.open(join(CACHE, `${name}.lock`), { create: true, write: true });
  await lock.lock(true);
  if (existsSync(folder)) return folder;
  const unfinished = await Deno.makeTempDir({ dir: CACHE });
  try {
    await fill(unfinished);
  } catch (error) {
    await Deno.remove(unfinished, { recursive: true });
    throw error;
  }
  await Deno.rename(unfinished, folder);
  return folder;
}

/** The APK that the pinned driver would install on a phone. */
async function releasedApk() {
  const driver = join(await installServer("android"), "node_modules", "appium-uiautomator2-driver");
  return filesIn(join(driver, "node_modules", "appium-uiautomator2-server", "apks")).find((path) =>
    /-v[\d.]+\.apk$/.test(path)
  );
}

async function build() {
  const [apk, pom] = [await releasedApk(), join(HERE, "pom.xml")];
  const copyLibraries = (folder) => run("mvn", "-q", "-B", "-f", pom, COPY_LIBRARIES, `-DoutputDirectory=${folder}`);
  const libraries = join(await cached("android-libraries", [pom], copyLibraries), "*");

  const server = await cached("android-server", [apk, ...filesIn(HERE)], async (folder) => {
    await run(PYTHON, join(HERE, "convert.py"), apk, folder);
    await run("java", "-cp", [folder, libraries].join(delimiter), join(HERE, "Repair.java"), folder);
  });

  const classPath = [server, libraries].join(delimiter);
  const sources = filesIn(STAND_INS);
  const compile = (folder) => run("javac", "--release", "17", "-cp", classPath, "-d", folder, ...sources);
  return [await cached("android-stand-ins", [apk, ...sources], compile), classPath].join(delimiter);
}

let building;

/** Resolves to the class path of the server and its stand-ins. */
export function buildAndroidServer() {
  return building ??= build();
}
