// A record folder is safe to keep, whatever happens to the process or the disk.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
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

/** Reads every record and screen, and gives the files that could not be read. */
async function flawsIn(path) {
  const folder = await RecordFolder.open(path);
  const runs = await Promise.all((await folder.runIds()).map((each) => folder.run(each)));
  const records = runs.flatMap((run) => run.records);
  for (const each of [...records, ...await folder.keptScreens()]) {
    await Promise.all([each.screen(), each.screenshot?.()]);
  }
  return [...folder.flaws.keys()];
}

Deno.test("a failed find is removed from the disk when the test finds the element after all", async () => {
  using folder = startFolder();
  await folder.run(async (rig) => {
    simulateApp(rig, checkout());
    await inSession(rig, async (session) => {
      await failing(seek(session, "far"));
      await session.execute("mobile: scrollGesture");
      await rig.recorder.writer.idle();
      assertEquals(sought(await folder.failures()), [id("far")]);
      rig.mock.source = checkout("far");
      await tap(session, "far");
    });
  });
  assertEquals(filesIn(join(folder.path, "runs")).map((name) => basename(name)), [
    "0002.json",
    "0002.png",
    "0002.xml",
    "session-0001.json",
  ]);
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
  assertEquals([moments >= 8, flaws], [true, []]);
});

Deno.test("a killed recorder has lost no record that it finished", posixOnly, async () => {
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
  await until(() => filesIn(folder.path).some((name) => name.endsWith("0005.json") && !name.includes("session")));
  await watch.end("SIGKILL");
  await testing;
  assertEquals(await flawsIn(folder.path), []);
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
  await inSession(webDriverClient(watch.url), (session) => session.findAll("id", "error"));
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
  const opened = await RecordFolder.open(folder.path);
  for (const [i, { recorder, problems }] of runs.entries()) {
    const { records } = await opened.run(recorder.writer.id);
    assertEquals([records.map(({ record }) => record.subject.target.value), problems], [names("ab"[i]).map(id), []]);
  }
  assertEquals(await flawsIn(folder.path), []);
});

Deno.test("the cap removes the oldest runs first, and only our own files", async () => {
  using folder = startFolder();
  const capped = { options: { folderBytes: 20_000 } };
  const ids = [];
  const runAgain = async () => ids.push((await folder.run(missing("gone"), capped)).recorder.writer.id);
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
  folder.write(`${newer}/0001.json`, '{"format": 2}');
  for (let i = 0; i < 12; i++) await runAgain();
  const kept = ids.filter((each) => existsSync(join(folder.path, "runs", each, "0001.json")));
  assert(kept.length > 1 && kept.length < 10, `${kept.length} runs`);
  assertEquals(kept, ids.slice(-kept.length));
  assertEquals(theirs.filter((name) => !existsSync(join(folder.path, name))), []);
  const bytes = filesIn(folder.path).reduce((sum, name) => sum + Deno.statSync(join(folder.path, name)).size, 0);
  assert(bytes <= 20_000, `${bytes} bytes`);
});

Deno.test("a run that fills the folder alone keeps its failures' screens, and says so", async () => {
  using folder = startFolder();
  const { problems } = await folder.run(async (rig) => {
    simulateApp(rig, checkout());
    for (let i = 0; i < 40; i++) await inSession(rig, (session) => tap(session, "gift"));
    await missing("PAY")(rig);
  }, { options: { folderBytes: 120_000 } });
  const rows = await folder.failures();
  assertEquals([problems.map(({ code }) => code), rows[0].repair?.value], [["folder_full"], id("pay")]);
  assertEquals([Boolean(rows[1].screen), Boolean(rows.at(-1).screen)], [true, false]);
});

Deno.test("a damaged file is named and skipped, and the rest is reported", async () => {
  using folder = startFolder();
  await folder.run(async (rig) => {
    for (const name of ["a", "b", "c", "d", "e"]) await missing(name)(rig);
  });
  const damage = {
    "0001.json": '{"format": 1, "kind": "mi',
    "0002.json": Deno.readTextFileSync(fileNamed(folder.path, "0002.json")).replace("0002.xml", "../../x.xml"),
    "0003.xml": "",
    "0004.png": "no image",
  };
  for (const [name, text] of Object.entries(damage)) {
    Deno.writeTextFileSync(fileNamed(folder.path, name), text);
  }
  for (const format of ["json", "html"]) {
    const { code, stdout, stderr } = await runCli(["report", folder.path, "--format", format]);
    assertEquals([code, stderr.match(/\d+\.\w+(?= is damaged)/g)], [0, ["0001.json", "0002.json", "0003.xml"]]);
    if (format === "json") assertEquals(sought(JSON.parse(stdout).failures), ["c", "d", "e"].map(id));
  }
});

Deno.test("a folder of a newer format is refused by name, and a recorder leaves it as it is", async () => {
  using folder = startFolder();
  await folder.run(missing("first"));
  const contents = () => newer.map((path) => Deno.readTextFileSync(path));
  const newer = filesIn(folder.path).filter((name) => !name.endsWith(".png")).map((name) => join(folder.path, name));
  for (const [i, text] of contents().entries()) {
    Deno.writeTextFileSync(newer[i], text.replace('"format": 1', '"format": 2'));
  }
  const before = contents();
  const { code, stdout, stderr } = await runCli(["report", folder.path]);
  assertEquals([code, stdout], [2, ""]);
  assertMatch(stderr, /is of format 2, and this release reads format 1\nNext: update mcp-appium/);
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
