// When the recorder captures the screen, and that doing so never fails a test.
import { assertEquals, assertMatch } from "../support/assert.ts";
import { webDriverError } from "../support/mock.ts";
import { android } from "../support/screens.ts";
import { APP, inSession, startFolder } from "./on_disk.ts";
import { button, checkout, id, label, read, receipt, seek, simulateApp, tap } from "./screens.ts";
import { failing } from "./support.ts";

const closeApp = (session) => session.execute("mobile: terminateApp");
const screenshots = ({ mock }) => mock.seen("GET ~/screenshot").length;
const summarize = (rows) => rows.map(({ grade, locator, screen }) => [grade, locator?.value, Boolean(screen)]);

const playing = (test, source = checkout(), taps = {}) => async (rig) => {
  simulateApp(rig, source, taps);
  await inSession(rig, (session) => test(session, rig));
};

/** A tap on Cancel shows a button for 1.5 s, and the page source takes 2 s. Resolves to the result of tapping it. */
async function tapShortLived(folder, name) {
  let result;
  await folder.run(playing(
    async (session, { mock, clock }) => {
      await tap(session, "cancel");
      const goneAt = clock.now() + 1500;
      mock.on("GET ~/source", () => (clock.advance(2000), checkout()));
      mock.on(
        "POST ~/element/*/click",
        () => clock.now() < goneAt ? null : webDriverError(404, "stale element reference"),
      );
      result = await tap(session, name).then(() => "tapped", ({ error }) => error);
    },
    checkout(),
    { [id("cancel")]: checkout("pay", button(name, "Put back", 900)) },
  ));
  return result;
}

Deno.test("a tap on a snackbar or a toast is never held", async () => {
  for (const name of ["snackbar_action", "undo", "btnUndo", "toast_button"]) {
    using folder = startFolder();
    assertEquals([name, await tapShortLived(folder, name)], [name, "tapped"]);
  }
});

Deno.test("a command that fails after it was held blames the recorder, and is never held again", async () => {
  using folder = startFolder();
  assertEquals(await tapShortLived(folder, "put_back"), "stale element reference");
  const [{ kind, blame, cause }] = await folder.failures();
  assertEquals([kind, blame], ["recorder_delay", "infrastructure"]);
  assertMatch(cause, /recorder may be the cause/);
  assertEquals(await tapShortLived(folder, "put_back"), "tapped");
});

/** Taps Gift and then a banner, which is gone once the screen has been read. Returns how many reads held these taps. */
async function countReadsBeforeBanner(folder, screenAfterRead) {
  let reads;
  const withBanner = checkout("pay", label("banner", "Saved", 700));
  await folder.run(playing(async (session, { mock, clock }) => {
    mock.on("GET ~/source", () => {
      const { source } = mock;
      mock.source = screenAfterRead;
      clock.advance(source === withBanner ? 2000 : 0);
      return source;
    });
    await tap(session, "gift");
    reads = mock.seen("GET ~/source").length;
    await tap(session, "banner");
    reads = mock.seen("GET ~/source").length;
  }, withBanner));
  return reads;
}

Deno.test("an action is not held again if the element that the test needed next went away meanwhile", async () => {
  for (const [screenAfterRead, expected] of [[checkout(), [1, 0]], [receipt(), [1, 1]]]) {
    using folder = startFolder();
    const first = await countReadsBeforeBanner(folder, screenAfterRead);
    assertEquals([first, await countReadsBeforeBanner(folder, screenAfterRead)], expected);
  }
});

Deno.test("a find or a read is never held", async () => {
  using folder = startFolder();
  await folder.run(playing(async (session, rig) => {
    await read(session, "title");
    await failing(seek(session, "offer"));
    await read(session, "total");
    assertEquals(rig.captures(), 0);
  }));
});

Deno.test("a probe that a passing run also had is not captured again", async () => {
  using folder = startFolder();
  const probing = playing(async (session) => [await failing(seek(session, "offer")), await tap(session, "gift")]);
  assertEquals([screenshots(await folder.run(probing)), screenshots(await folder.run(probing))], [2, 1]);
});

Deno.test("the same red run is as red the second time", async () => {
  const endings = {
    "a single find": (session) => seek(session, "gone"),
    "an empty list and a screenshot": (session) => session.findAll("id", "gone").then(() => session.get("/screenshot")),
  };
  for (const [name, ending] of Object.entries(endings)) {
    using folder = startFolder();
    for (const run of [1, 2, 3]) {
      await folder.run(playing(ending));
      const [{ grade, screen }] = await folder.failures();
      assertEquals([name, run, grade, Boolean(screen)], [name, run, "likely", true]);
    }
  }
});

Deno.test("a timeout that the next test gets past is kept with its screen, in every run", async () => {
  using folder = startFolder();
  const suite = playing(
    async (session) => {
      for (let i = 0; i < 5; i++) await failing(seek(session, "done"));
      await tap(session, "pay");
      await tap(session, "done");
    },
    checkout(),
    { [id("pay")]: receipt() },
  );
  for (const _ of [1, 2]) {
    await folder.run(suite);
    const [row] = await folder.failures();
    assertEquals([row.locator.value, Deno.readTextFileSync(row.screen)], [id("done"), checkout()]);
  }
});

Deno.test("each test of a shared session has its last screen from before the app was closed", async () => {
  using folder = startFolder();
  const rig = await folder.run(playing(async (session, { mock }) => {
    mock.on("POST ~/execute/sync", () => void (mock.source = android(label("clock", "Launcher", 100))));
    for (const source of [checkout(), receipt()]) {
      await closeApp(session);
      mock.source = source;
      await read(session, "title");
    }
    await closeApp(session);
  }));
  const sources = (await folder.failures()).map(({ screen }) => Deno.readTextFileSync(screen));
  assertEquals([sources, screenshots(rig)], [[checkout(), receipt()], 2]);
});

Deno.test("a failed test's screens never become baselines", async () => {
  const step = (name) =>
    android(label("title", "Your address", 100), label("street", "1 High St", 200), button(name, "Continue", 400));
  const errorScreen = android(label("oops", "Something went wrong", 100), button("next", "Continue", 400));
  const test = async (session) => [await tap(session, "pay"), await tap(session, "next"), await seek(session, "done")];
  using folder = startFolder();
  await folder.run(playing(test, checkout(), { [id("pay")]: step("next"), [id("next")]: receipt() }));
  // After a week the baselines are due to be captured again.
  folder.clock.advance(8 * 24 * 3_600_000);
  for (const _ of [1, 2, 3]) await folder.run(playing(test, checkout(), { [id("pay")]: errorScreen }));
  await folder.run(playing(test, checkout(), { [id("pay")]: step("proceed") }));
  assertEquals((await folder.failures())[0].repair?.value, id("proceed"));
});

Deno.test("a device cloud's status names the test, and a test that passed is not captured", async () => {
  const browserStack = (action, given) => `browserstack_executor: ${JSON.stringify({ action, arguments: given })}`;
  const clouds = {
    BrowserStack: (status) => [
      browserStack("setSessionName", { name: `test ${status}` }),
      browserStack("setSessionStatus", { status, reason: "wrong total" }),
    ],
    LambdaTest: (status) => [
      `lambda-name=test ${status}`,
      `lambda-hook: ${JSON.stringify({ action: "setTestStatus", arguments: { status } })}`,
    ],
    "Sauce Labs": (status) => [`sauce:job-name=test ${status}`, `sauce:job-result=${status}`],
  };
  for (const [cloud, scriptsOf] of Object.entries(clouds)) {
    using folder = startFolder();
    const rig = await folder.run(async (rig) => {
      for (const status of ["passed", "failed"]) {
        await playing(async (session) => {
          await read(session, "total");
          for (const script of scriptsOf(status)) await session.execute(script);
        })(rig);
      }
    });
    const { tests, failures } = await folder.report();
    assertEquals(
      [
        cloud,
        tests.map(({ name, outcome }) => [name, outcome]),
        summarize(failures),
        failures[0].test,
        screenshots(rig),
      ],
      [cloud, [["test passed", "passed"], ["test failed", "failed"]], [["likely", undefined, true]], "test failed", 1],
    );
  }
});

Deno.test("a test's name is read from firstMatch, and from a vendor's options in any case", async () => {
  using folder = startFolder();
  await folder.run(async ({ url }) => {
    for (
      const named of [{ "se:name": "grid" }, { "lt:options": { name: "lambda" } }, {
        "bstack:options": { sessionName: "stack" },
      }]
    ) {
      const body = JSON.stringify({ capabilities: { firstMatch: [{ ...APP, ...named }] } });
      const { value } = await (await fetch(`${url}/session`, { method: "POST", body })).json();
      await (await fetch(`${url}/session/${value.sessionId}`, { method: "DELETE" })).text();
    }
  });
  assertEquals((await folder.failures()).map(({ test }) => test), ["grid", "lambda", "stack"]);
});

Deno.test("a test that never quits has its last screen captured when the recorder stops", async () => {
  using folder = startFolder();
  await folder.run(async (rig) => {
    simulateApp(rig, checkout());
    await read(await rig.open(APP), "total");
    await rig.recorder.stop();
  });
  assertEquals(summarize(await folder.failures()), [["last screen", undefined, true]]);
});
