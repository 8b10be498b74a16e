import { basename, dirname, join, parse } from "node:path";
import { releaseCommand } from "../../.scripts/release.ts";
import { VARIABLES } from "../../lib/cli/options.ts";
import { RELEASE_FLAGS } from "../../lib/cli/permissions.ts";
import { assertServes, MODES } from "../mcp/versions.ts";
import { inSession, startWatch } from "../recorder/on_disk.ts";
import { checkout, simulateApp, tap } from "../recorder/screens.ts";
import { assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCommand } from "../support/mcp.ts";
import { androidSource, startMock } from "../support/mock.ts";
import { freePort } from "../support/ports.ts";
import { startServer } from "../support/process.ts";
import { webDriverClient } from "../support/webdriver.ts";
import { freshBundle } from "../support/bundle.ts";
import { smoke, smokeRun } from "./smoke.ts";

const SCREEN = androidSource('<android.widget.Button text="Pay" clickable="true" bounds="[0,0][90,90]"/>');
const CAPS = '{"platformName": "Android", "udid": "free"}';
const posixOnly = { ignore: Deno.build.os === "windows" };

const released = async (...args) => [...releaseCommand((await freshBundle()).main), ...args];

/**
 * This function's source is put at the top of each thread of the real bundle. Just before the thread finishes, it
 * prints which of the given paths, hosts and variables Deno lets that thread use.
 */
function probe({ paths, hosts, variables, writes }) {
  const thread = "WorkerGlobalScope" in globalThis ? "worker" : "main";
  function report() {
    const read = (path) => {
      try {
        return Deno.readTextFileSync(path) && "read";
      } catch (error) {
        return error.name;
      }
    };
    const has = (descriptor) => Deno.permissions.querySync(descriptor).state === "granted";
    console.error(
      `probe ${thread} ` + JSON.stringify({
        paths: paths.map(read),
        writes: writes?.filter((path) => has({ name: "write", path })),
        hosts: hosts.filter((host) => has({ name: "net", host })),
        variables: variables.filter((variable) => has({ name: "env", variable })),
        unlimited: ["read", "net", "env", "write", "run", "ffi", "sys"].filter((name) => has({ name })),
      }),
    );
  }
  const owner = thread === "worker" ? globalThis : Deno;
  const name = thread === "worker" ? "postMessage" : "exit";
  const original = owner[name].bind(owner);
  owner[name] = (value) => {
    if (typeof value === "number") report();
    return original(value);
  };
}

async function runWithProbe(folder, args, questions, form = ["main", "worker", "server"]) {
  const files = await freshBundle();
  const copy = (path, prefix = "") => folder.write(basename(path), prefix + Deno.readTextFileSync(path));
  copy(files.wasm);
  const [start] = form.map((part) => copy(files[part], `(${probe})(${JSON.stringify(questions)});\n`));
  const { stderr } = await runCommand([...releaseCommand(start), ...args]);
  const answers = [...stderr.matchAll(/^probe (\w+) (.*)$/gm)].map(([, thread, json]) => [thread, JSON.parse(json)]);
  assertEquals(answers.length, 2, stderr);
  return Object.fromEntries(answers);
}

Deno.test("the bundle passes the smoke test under the release's flags", async () => {
  await smoke(await released());
});

Deno.test("the single file passes the smoke test with no other file beside it", async () => {
  using folder = tempFolder({ "renamed.js": await Deno.readTextFile((await freshBundle()).single) });
  await smoke(releaseCommand(join(folder.path, "renamed.js")));
  await smokeRun(releaseCommand(join(folder.path, "renamed.js")));
});

Deno.test("the bundle serves the 2.x client in each of its modes", async () => {
  for (const negotiation of Object.values(MODES)) await assertServes(negotiation, await released());
});

Deno.test("the bundle carries the notices of what it embeds", async () => {
  const { main, single } = await freshBundle();
  for (const path of [main, single, join(dirname(single), "NOTICES.txt")]) {
    const text = await Deno.readTextFile(path);
    assertStringIncludes(text, "This software is based in part on the work of the Independent JPEG Group.");
    for (const name of ["@modelcontextprotocol/sdk", "zod", "htmlparser2", "entities", "re2js", "@jsquash/png"]) {
      assertMatch(text, new RegExp(`${name} \\d+\\.\\d+\\.\\d+`));
    }
  }
});

Deno.test("Deno itself refuses the server another file, host or variable", async () => {
  using folder = tempFolder();
  const paths = ["caps.json", "screens/a.xml", "secret.txt", "screens-2/a.xml"].map((name) => folder.write(name, "x"));
  // Hosts are only asked about, and the server is sent no call, so nothing is contacted.
  const allowed = ["grid.invalid:4444", "127.0.0.1:1234", "127.0.0.2:1234", "localhost:1234", "[::1]:1234"];
  for (const form of [["main", "server"], ["single"]]) {
    const { worker, main } = await runWithProbe(
      folder,
      ["--url", "http://grid.invalid:4444", "--caps-file", paths[0], "--screens", dirname(paths[1])],
      {
        paths,
        hosts: [...allowed, "grid.invalid:443", "other.invalid:4444"],
        variables: [...VARIABLES, "NO_PROXY", "MCP_APPIUM_OTHER", "HOME"],
      },
      form,
    );
    assertEquals(worker, {
      paths: ["read", "read", "NotCapable", "NotCapable"],
      hosts: allowed,
      variables: [...VARIABLES, "NO_PROXY"],
      unlimited: [],
    });
    assertEquals(main, { paths: paths.map(() => "NotCapable"), hosts: [], variables: [], unlimited: [] });
  }
});

Deno.test("a command can read only the files on its command line, and has no network", async () => {
  using folder = tempFolder();
  const paths = ["now.xml", "old.xml", "list.txt", "caps.json"].map((name) => folder.write(name, SCREEN));
  const args = ["check", paths[0], "--baseline", paths[1], "--from", paths[2], "--caps-file", paths[3]];
  const { worker } = await runWithProbe(folder, args, { paths, hosts: ["127.0.0.1:1234"], variables: [] });
  assertEquals([worker.paths, worker.hosts], [["read", "read", "read", "NotCapable"], []]);
});

Deno.test("the record folder is the only write permission, and only for what records or saves", async () => {
  using folder = tempFolder();
  const record = join(folder.path, "re, cord");
  const writes = [join(record, "runs", "a"), join(folder.path, "a"), `${record}-2`];
  const cases = [
    [["--record", record], [writes[0]]],
    [["save", "../bad", "--record", record], [writes[0]]],
    [["watch", "no-port", "--record", record], [writes[0]]],
    [["report", record, "--record", record], []],
    [["tree", "absent.xml", "--record", record], []],
    [[], []],
  ];
  for (const [args, expected] of cases) {
    const { worker, main } = await runWithProbe(folder, args, { paths: [], hosts: [], variables: [], writes });
    assertEquals([worker.writes, worker.unlimited, main.writes], [expected, [], []], args.join(" "));
  }
});

Deno.test("a run is recorded and reported from inside the sandbox", posixOnly, async () => {
  using folder = tempFolder();
  await using mock = startMock();
  const record = join(folder.path, "not", "yet, made");
  for (const payId of ["pay", "submit"]) {
    simulateApp({ mock }, checkout(payId));
    await using watch = await startWatch(mock.url, record, await released());
    await inSession(webDriverClient(watch.url), (session) => tap(session, "pay"));
    assertEquals((await watch.end("SIGTERM")).code, 0);
  }
  const junit = folder.write(
    "junit.xml",
    '<testsuite><testcase name="pays"><failure message="pay"/></testcase></testsuite>',
  );
  const { stdout } = await runCommand(await released("report", record, "--junit", junit, "--format", "html"));
  assertMatch(stdout, /<style>[^]*--page:[^]*addEventListener[^]*id\/submit[^]*<b>pays<[^]*data:image/);
});

Deno.test("commands keep their output and exit status in the sandbox", async () => {
  using folder = tempFolder();
  await using mock = startMock();
  folder.write("a,b.xml", SCREEN);
  const run = async (...args) => await runCommand(await released(...args), { cwd: folder.path });
  assertStringIncludes((await run("tree", "a,b.xml")).stdout, 'Button text="Pay"');
  assertStringIncludes((await run("tree", "live", "--url", mock.url)).stdout, 'Button text="OK"');
  assertEquals((await run("check", "a,b.xml", "id=absent")).code, 1);
  const missing = await run("tree", "absent.xml");
  assertEquals([missing.code, missing.stdout], [2, ""]);
  assertStringIncludes(missing.stderr, "absent.xml does not exist");
});

Deno.test("files made after the start are read, through a link and a comma, from the root", posixOnly, async () => {
  using folder = tempFolder();
  await using mock = startMock();
  Deno.mkdirSync(join(folder.path, "real, one"));
  Deno.symlinkSync(join(folder.path, "real, one"), join(folder.path, "link,"));
  const [caps, screens] = ["link,/later/caps.json", "link,/screens"].map((name) => join(folder.path, name));
  const command = await released("--url", mock.url, "--caps-file", caps, "--screens", screens);
  await using server = await startServer(command, { cwd: parse(caps).root });
  assertStringIncludes((await server.call("connect_to_session", { create: true })).text, `${caps} does not exist`);
  folder.write("real, one/later/caps.json", CAPS);
  folder.write("real, one/screens/pay.xml", SCREEN);
  await server.ok("connect_to_session", { create: true });
  assertEquals(mock.sessions.at(-1).capabilities.udid, "free");
  await server.ok("connect_to_session", { saved: "pay" });
  assertStringIncludes((await server.ok("get_page_source")).text, 'Button text="Pay"');
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  Deno.test(`${signal} reaches the worker, which deletes our session and no other`, posixOnly, async () => {
    await using mock = startMock();
    await using server = await startServer(await released("--url", mock.url), { env: { MCP_APPIUM_CAPS: CAPS } });
    await server.ok("connect_to_session", { create: true });
    assertEquals(await server.end(signal), { code: 0, stdout: "", stderr: "" });
    assertEquals(mock.sessions.map(({ id }) => id), ["s1"]);
  });
}

Deno.test("loopback traffic bypasses a proxy from inside the sandbox", async () => {
  await using mock = startMock();
  await using proxy = startMock();
  const env = { HTTP_PROXY: proxy.url, http_proxy: proxy.url, NO_PROXY: "", no_proxy: "" };
  const { stdout } = await runCommand(await released("tree", "live", "--url", mock.url), { env });
  assertStringIncludes(stdout, 'Button text="OK"');
  assertEquals(proxy.requests, []);
});

Deno.test("the recorder listens and forwards from inside the sandbox", async () => {
  await using mock = startMock();
  const port = freePort();
  await using server = await startServer(await released("--url", mock.url, "--watch", `${port}`));
  await server.ok("get_test_failures");
  const { value } = await (await fetch(`http://127.0.0.1:${port}/status`)).json();
  assertEquals(value.build.version, "3.9.0");
});

Deno.test("the bundle names a missing flag, and starts without network permission", async () => {
  const { main, single } = await freshBundle();
  for (const path of [main, single]) {
    await using mock = startMock();
    const without = (prefix) => {
      const flags = RELEASE_FLAGS.filter((flag) => !flag.startsWith(prefix));
      return [Deno.execPath(), "run", ...flags, path, "--url", mock.url];
    };
    assertStringIncludes((await runCommand(without("--"))).stderr, "deno run --no-config --no-prompt --allow-read ");
    for (const flag of ["--allow-env", "--allow-read", "--unstable-worker-options"]) {
      assertStringIncludes((await runCommand(without(flag))).stderr, flag);
    }
    await using server = await startServer(without("--allow-net"));
    assertStringIncludes((await server.call("get_page_source")).text, `--allow-net=127.0.0.1:${mock.port}`);
    assertEquals(mock.requests, []);
  }
});

Deno.test("permission to read its own files is enough to start the bundle", async () => {
  const { main, server, wasm, single } = await freshBundle();
  for (const [path, readable] of [[main, [server, wasm]], [single, [single]]]) {
    const flags = RELEASE_FLAGS.map((flag) => flag === "--allow-read" ? `--allow-read=${readable}` : flag);
    await using started = await startServer([Deno.execPath(), "run", ...flags, path]);
    assertEquals(started.hello.serverInfo.name, "mcp-appium");
  }
});

Deno.test("config gives an entry that starts this bundle", async () => {
  const { main, single } = await freshBundle();
  for (const path of [main, single]) {
    const { stdout } = await runCommand([...releaseCommand(path), "config", "gemini"]);
    const { command, args } = JSON.parse(stdout).mcpServers.appium;
    assertEquals([command, ...args], releaseCommand(path));
  }
});
