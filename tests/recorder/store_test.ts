// A record folder is safe to keep, whatever happens to the process or the disk.
import { existsSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { readBaselines } from "../../lib/recorder/baselines/files.ts";
import { RecordFolder } from "../../lib/recorder/trace/folder.ts";
import { wordProblem } from "../../lib/report/text/problems/mod.ts";
import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
import { fakeClock } from "../support/clock.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { startMock, webDriverError } from "../support/mock.ts";
import { ROOT } from "../support/paths.ts";
import { android, widget } from "../support/screens.ts";
import { until } from "../support/time.ts";
import { webDriverClient } from "../support/webdriver.ts";
import { APP, failuresIn, filesIn, inSession, startFolder, startWatch, textFilesIn } from "./on_disk.ts";
import { checkout, id, label, read, seek, simulateApp, tap } from "./screens.ts";
import { failing } from "./support.ts";

const posixOnly = { ignore: Deno.build.os === "windows" };

const missing = (name) => async (rig) => {
  simulateApp(rig, checkout());
  await inSession(rig, async (session) => [await tap(session, "gift"), await seek(session, name)]);
};
const sought = (rows) => rows.map(({ locator }) => locator?.value);
const fileNamed = (folder, name) => join(folder, filesIn(folder).find((each) => basename(each) === name));

function replacing(name, replacement) {
  const original = Deno[name];
  Deno[name] = (...args) => replacement(original, ...args);
  return { [Symbol.dispose]: () => Deno[name] = original };
}

/** Reads every trace and screen, and gives the files that could not be read. */
async function flawsIn(path) {
  const folder = await RecordFolder.open(path);
  for (const id of await folder.runIds()) {
    const { sessions } = await folder.readRun(await folder.readHead(id));
    for (const each of sessions.flatMap(({ captures }) => captures)) {
      await Promise.all([each.screen(), each.screenshot()]);
    }
  }
  for (const baseline of await readBaselines(folder)) await baseline.read();
  return [...folder.flaws.keys()];
}

const readEvents = (path) => Deno.readTextFileSync(path).trim().split("\n").map((line) => JSON.parse(line));

Deno.test("a trace has every command, only grows, and stores a screen once", async () => {
  using folder = startFolder();
  let earlier;
  await folder.run(async (rig) => {
    simulateApp(rig, checkout());
    await inSession(rig, async (session) => {
      for (let i = 0; i < 20; i++) await failing(seek(session, "far"));
      await session.execute("mobile: scrollGesture");
      await rig.recorder.flush();
      assertEquals(sought(await folder.failures()), [id("far")]);
      earlier = Deno.readTextFileSync(fileNamed(folder.path, "session-0001.jsonl"));
      rig.mock.source = checkout("far");
      await tap(session, "far");
    });
  });
  const trace = fileNamed(folder.path, "session-0001.jsonl");
  assert(Deno.readTextFileSync(trace).startsWith(earlier));
  const events = Object.groupBy(readEvents(trace), ({ type }) => type);
  assertEquals(
    events.command.map(({ verb, matches }) => matches ?? verb),
    ["new session", ...Array(20).fill(0), "mobile: scrollGesture", 1, "click", "quit"],
  );
  assertEquals(events.capture.map(({ why }) => why), ["failure", "baseline", "end"]);
  const endings = filesIn(join(folder.path, "runs")).map((name) => extname(name)).sort();
  assertEquals([endings, sought(await folder.failures())], [[".jsonl", ".jsonl", ".png", ".xml", ".xml"], [undefined]]);
});

Deno.test("the folder keeps more records than memory does", async () => {
  using folder = startFolder();
  await folder.run(async (rig) => {
    for (let i = 0; i < 25; i++) await inSession(rig, (session) => session.findAll("id", `gone${i}`));
  });
  assertEquals((await folder.failures()).filter(({ screen }) => screen).length, 25);
});

Deno.test("the folder is whole after every single write, so a kill loses only the one in progress", async () => {
  using folder = startFolder();
  await folder.run(missing("first"));
  const finished = filesIn(folder.path);
  let moments = 0;
  const flaws = [];
  using _ = replacing("writeFile", async (writeFile, path, bytes, options) => {
    await writeFile(path, bytes.subarray(0, bytes.length >> 1), options);
    moments++;
    flaws.push(...await flawsIn(folder.path), ...finished.filter((name) => !existsSync(join(folder.path, name))));
    await writeFile(path, bytes);
  });
  await folder.run(async (rig) => [await missing("second")(rig), await inSession(rig, (each) => tap(each, "cancel"))]);
  assertEquals([moments >= 4, flaws], [true, []]);
});

Deno.test("a killed recorder has lost no command that the test finished", posixOnly, async () => {
  using folder = tempFolder();
  await using mock = startMock();
  simulateApp({ mock }, checkout());
  await using watch = await startWatch(mock.url, folder.path);
  const client = webDriverClient(watch.url);
  const failAgain = (i) =>
    inSession(client, async (session) => [await tap(session, "gift"), await session.findAll("id", `gone${i}`)]);
  const testing = (async () => {
    for (let i = 0;; i++) await failAgain(i);
  })().catch(() => {});
  await until(() => filesIn(folder.path).some((name) => name.endsWith("session-0007.jsonl")));
  await watch.end("SIGKILL");
  await testing;
  // Only the line that was being written can be damaged.
  assert((await flawsIn(folder.path)).length <= 1);
  assertEquals(sought(await failuresIn(folder.path)).slice(0, 5), [0, 1, 2, 3, 4].map((i) => `gone${i}`));
});

Deno.test("a full or read-only disk fails no test, is reported once, and spoils nothing", async () => {
  const faults = [
    ["No space left on device (os error 28)", /: the disk is full\nmake room/],
    ["Read-only file system (os error 30)", /: Read-only file system .*\ngive --record a folder/],
  ];
  for (const [message, expected] of faults) {
    using folder = startFolder();
    await folder.run(missing("first"));
    const before = filesIn(folder.path);
    {
      using _ = replacing("writeFile", async (writeFile, path, bytes, options) => {
        await writeFile(path, bytes.subarray(0, 10), options);
        throw new Error(message);
      });
      using _append = replacing("writeTextFileSync", () => {
        throw new Error(message);
      });
      const { problems, headlines } = await folder.run(async (rig) => {
        await missing("second")(rig);
        await using session = await rig.open(APP);
        assertEquals(await read(session, "total"), "Total: 12");
      });
      assertEquals([problems.length, headlines().length], [1, 2]);
      assertMatch(wordProblem(problems[0]).join("\n"), expected);
    }
    assertEquals([filesIn(folder.path), sought(await folder.failures())], [before, [id("first")]]);
  }
});

Deno.test("after a write that stopped halfway, the trace goes on in a new line", async () => {
  using folder = startFolder();
  using _ = replacing("writeTextFileSync", (write, path, text, options) => {
    if (!text.startsWith(`{"type":"command","id":1,`)) return write(path, text, options);
    write(path, text.slice(0, 30), options);
    throw new Error("No space left on device");
  });
  await folder.run(missing("gone"));
  const { stdout, stderr } = await runCli(["report", folder.path, "--json"]);
  assertEquals(sought(JSON.parse(stdout).failures), [id("gone")]);
  assertMatch(stderr, /Line 3 of \S+session-0001.jsonl is damaged/);
});

Deno.test("a suite that removes the record folder as it starts is recorded all the same", async () => {
  using folder = startFolder();
  const { problems } = await folder.run(async (rig) => {
    await rig.recorder.startRun();
    Deno.removeSync(join(folder.path, "runs"), { recursive: true });
    await missing("PAY")(rig);
  }, { options: { build: "7" } });
  const { build, failures: [{ repair }] } = await folder.report();
  assertEquals([problems, build, repair.value, await flawsIn(folder.path)], [[], "7", id("pay"), []]);
});

Deno.test("a record whose screenshot does not fit on the disk keeps the rest", async () => {
  using folder = startFolder();
  using _ = replacing("rename", (rename, from, to) => {
    return to.endsWith(".png") ? Promise.reject(new Error("No space left on device")) : rename(from, to);
  });
  await folder.run(missing("PAY"));
  assertEquals([(await folder.failures())[0].repair.value, await flawsIn(folder.path)], [id("pay"), []]);
});

Deno.test("watch says at once that it may not write, and passes the tests on", posixOnly, async () => {
  using folder = tempFolder();
  await using mock = startMock();
  const program = [Deno.execPath(), "run", "--no-prompt", "-RNE", join(ROOT, "main.ts")];
  await using watch = await startWatch(mock.url, folder.path, program);
  await until(() => watch.stderr().includes("Next:"));
  await inSession(webDriverClient(watch.url), (session) => session.find("id", "error"));
  const { code, stdout, stderr } = await watch.end("SIGTERM");
  assertEquals([code, filesIn(folder.path), stderr.match(/Nothing can be written/g).length], [0, [], 1]);
  assertStringIncludes(stderr, `--allow-write=${folder.path}`);
  assertStringIncludes(stdout, "find id=error");
});

Deno.test("two recorders share a folder", async () => {
  using folder = startFolder();
  const names = (prefix) => [1, 2, 3, 4, 5].map((i) => prefix + i);
  const runs = await Promise.all(["a", "b"].map((prefix) =>
    folder.run(async (rig) => {
      for (const name of names(prefix)) await missing(name)(rig);
    }, { clock: fakeClock() })
  ));
  assertEquals(runs.flatMap(({ problems }) => problems), []);
  assertEquals(await flawsIn(folder.path), []);
  for (const [i, { recorder }] of runs.entries()) {
    const { stdout } = await runCli(["report", folder.path, "--json", "--run", recorder.writer.start()]);
    assertEquals(sought(JSON.parse(stdout).failures), names("ab"[i]).map(id));
  }
});

Deno.test("the quota removes the oldest runs first, only our own files, and says so", async () => {
  using folder = startFolder();
  const ids = [];
  const codes = new Set();
  let remover;
  async function runAgain() {
    const { recorder, problems } = await folder.run(missing("gone"), { options: { quotaBytes: 30_000 } });
    ids.push(recorder.writer.start());
    for (const { code } of problems) codes.add(code);
    if (problems.length > 0) remover = ids.at(-1);
  }
  await runAgain();
  const newer = "runs/20200101T000000000Z-abcdef";
  const theirs = [
    "notes.txt",
    `runs/${ids[0]}/notes.xml`,
    "runs/mine/0001.json",
    "saved/login.xml",
    `${newer}/0001.xml`,
  ];
  for (const name of theirs) folder.write(name, "mine");
  folder.write(`${newer}/run.jsonl`, '{"type": "run", "format": 3}');
  for (let i = 0; i < 12; i++) await runAgain();
  const kept = ids.filter((each) => existsSync(join(folder.path, "runs", each, "run.jsonl")));
  assert(kept.length > 1 && kept.length < 10, `${kept.length} runs`);
  assertEquals([kept, [...codes]], [ids.slice(-kept.length), ["runs_removed"]]);
  assertEquals(theirs.filter((name) => !existsSync(join(folder.path, name))), []);
  assertMatch((await runCli(["report", folder.path, "--run", remover])).stderr, /Removed the oldest \d+ runs? from/);
});

Deno.test("no run is removed for a large file that is not ours, or for another shard of the same build", async () => {
  const countRuns = (folder) => filesIn(folder.path).filter((name) => name.endsWith("run.jsonl")).length;
  using withLargeFile = startFolder();
  withLargeFile.write("saved/video.xml", "x".repeat(200_000));
  for (const _ of [1, 2, 3]) await withLargeFile.run(missing("gone"), { options: { quotaBytes: 100_000 } });
  using ofOneBuild = startFolder();
  for (let i = 0; i < 6; i++) await ofOneBuild.run(missing("gone"), { options: { quotaBytes: 12_000, build: "7" } });
  assertEquals([countRuns(withLargeFile), countRuns(ofOneBuild)], [3, 6]);
});

Deno.test("a run that fills the folder alone keeps its failures' screens, and says so", async () => {
  using folder = startFolder();
  const { problems } = await folder.run(async (rig) => {
    for (let i = 0; i < 40; i++) {
      simulateApp(rig, checkout("pay", label("note", `${i} `.repeat(3000), 600)));
      await inSession(rig, (session) => tap(session, "gift"));
    }
    await missing("PAY")(rig);
  }, { options: { quotaBytes: 250_000 } });
  const rows = await folder.failures();
  assertEquals([problems.map(({ code }) => code), rows[0].repair?.value], [["folder_full"], id("pay")]);
  assertEquals([Boolean(rows[1].screen), Boolean(rows.at(-1).screen)], [true, false]);
});

Deno.test("a damaged file or line is named and skipped, and the rest is reported", async () => {
  using folder = startFolder();
  await folder.run(async (rig) => {
    for (const name of ["a", "b", "c", "d", "e"]) await missing(name)(rig);
  });
  const damage = {
    "session-0001.jsonl": () => "\0\0\0",
    "session-0002.jsonl": (text) => text.slice(0, -20),
    "session-0003.jsonl": (text) => text.replaceAll(/"source":"/g, '"source":"../../'),
    "session-0004.jsonl": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}{"type":"video","file":"a.mp4"}\n`,
  };
  for (const [name, change] of Object.entries(damage)) {
    const path = fileNamed(folder.path, name);
    Deno.writeTextFileSync(path, change(Deno.readTextFileSync(path)));
  }
  for (const format of ["json", "html"]) {
    const { code, stdout, stderr } = await runCli(["report", folder.path, "--format", format]);
    assertEquals([code, stderr.match(/session-\d+/g)], [0, ["session-0001", "session-0002", "session-0003"]]);
    if (format === "json") assertEquals(sought(JSON.parse(stdout).failures), ["b", "c", "d", "e"].map(id));
  }
});

Deno.test("a screen's file that was cut short is named, unless the driver sent the screen like that", async () => {
  const cut = (source) => source.slice(0, source.indexOf("Place order") + 200);
  for (const isCutOnDisk of [true, false]) {
    using folder = startFolder();
    await folder.run(async (rig) => {
      simulateApp(rig, isCutOnDisk ? checkout() : cut(checkout()));
      await inSession(rig, (session) => seek(session, "gone"));
    });
    const path = join(folder.path, filesIn(folder.path).find((name) => name.endsWith(".xml")));
    if (isCutOnDisk) Deno.writeTextFileSync(path, cut(Deno.readTextFileSync(path)));
    const { stderr } = await runCli(["report", folder.path]);
    assertEquals([isCutOnDisk, stderr.includes(`${path} is damaged`)], [isCutOnDisk, isCutOnDisk]);
  }
});

Deno.test("a folder of a newer format is refused by name, and a recorder leaves it as it is", async () => {
  using folder = startFolder();
  await folder.run(async (rig) => {
    simulateApp(rig, checkout());
    await inSession(rig, (session) => tap(session, "pay"));
  });
  const contents = () => newer.map((path) => Deno.readTextFileSync(path));
  const newer = filesIn(folder.path).filter((name) => !name.endsWith(".png")).map((name) => join(folder.path, name));
  for (const [i, text] of contents().entries()) {
    Deno.writeTextFileSync(newer[i], text.replace('"format":2', '"format":3'));
  }
  const before = contents();
  const { code, stdout, stderr } = await runCli(["report", folder.path]);
  assertEquals([code, stdout], [2, ""]);
  assertMatch(stderr, /is of format 3, and this release reads formats up to 2\nNext: update mcp-appium/);
  const { problems } = await folder.run(missing("second"));
  assertEquals([problems.map((each) => each.code), contents()], [["newer_format"], before]);
  assertEquals(sought(await folder.failures()), [id("second")]);
});

Deno.test("no password or credential is in any text file, even of a field whose locator does not say that it is a password", async () => {
  const field = (attrs) => widget("EditText", { id: "second", ...attrs });
  const hidden = android(field({ password: true, text: "" }), label("show", "Show", 400), label("echo", "", 500));
  const shown = android(field({ text: "s3cret-word" }), label("echo", "You typed s3cret-word.", 500));
  const capabilities = { ...APP, "appium:app": "https://me:url-key@files.test/a.apk?token=query-key" };
  using folder = startFolder();
  // The second run reads no source before it types.
  for (const _ of [1, 2]) {
    await folder.run(async (rig) => {
      simulateApp(rig, hidden, { [id("show")]: shown });
      rig.mock.on("GET ~/appium/settings", { enableMultiWindows: false, accessKey: "setting-key" });
      rig.mock.on("POST ~/back", webDriverError(500, "unknown error", "No s3cret-word for cloud-key"));
      await inSession(rig, async (session) => {
        await session.type("id", id("second"), "s3cret-word");
        await tap(session, "show");
        for (const name of ["second", "echo"]) await read(session, name);
        await session.click("xpath", '//*[@text="s3cret-word"]');
        await failing(session.post("/back"));
        await session.find("xpath", '//*[@text="Wrong: s3cret-word"]');
      }, { ...capabilities, "cloud:options": { accessKey: "cloud-key" } });
    });
  }
  const text = [...textFilesIn(folder.path), ...filesIn(folder.path)].join("\n");
  assertStringIncludes(text, "You typed ••••.");
  assertNotMatch(text, /s3cret|-key/);
});
