import { auditSuite } from "../../lib/audit/audit.ts";
import { inSession, startFolder } from "../recorder/on_disk.ts";
import { button, checkout, id, playApp, receipt, seek, tap } from "../recorder/screens.ts";
import { assertEquals } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";

const IDS = ["total", "pay", "cancel", "done"];
const UPDATED = checkout("submit").replace(id("cancel"), id("abort"));

/** Never touches `cancel`, so only its screen can tell that it has changed. */
const ordering = (source, taps = { [id("pay")]: receipt() }) => async (rig) => {
  playApp(rig, source, taps);
  await inSession(rig, async (session) => {
    await seek(session, "total");
    await tap(session, "pay");
    await tap(session, "done");
  });
};

const looking = (source) => async (rig) => {
  playApp(rig, source);
  await inSession(rig, (session) => seek(session, "total"));
};

/** Each run is a list of tests. Gives each id's status, or the id that the patch puts in its place. */
async function outcomes(...runs) {
  using record = startFolder();
  using code = tempFolder({ "page.py": IDS.map((name) => `${name} = (By.ID, "${id(name)}")`).join("\n") });
  for (const tests of runs) {
    await record.run(async (rig) => {
      for (const test of tests) await test(rig);
    });
  }
  const audit = await auditSuite([code.path], { record: record.path });
  const { mends } = await audit.plan();
  return audit.judgements.map(({ of, status }) => mends.get(of)?.locator.value ?? status);
}

const MENDED = ["ok", id("submit"), id("abort"), "ok"];

Deno.test("after green runs, nothing is broken, whatever state the last screen was in", async () => {
  const withBanner = checkout("pay", button("offer", "Winter sale", 600));
  assertEquals(await outcomes([ordering(withBanner)], [ordering(checkout()), looking(UPDATED)]), Array(4).fill("ok"));
});

Deno.test("one failure's screen mends every locator that its baseline knew", async () => {
  assertEquals(await outcomes([ordering(checkout())], [ordering(UPDATED)]), MENDED);
});

Deno.test("so it does when one recorder saw both the green tests and the red", async () => {
  assertEquals(await outcomes([ordering(checkout()), looking(checkout()), ordering(UPDATED)]), MENDED);
});

Deno.test("and when the recorder has already kept the screen's new form", async () => {
  const learning = async (rig) => {
    playApp(rig, UPDATED);
    await inSession(rig, (session) => seek(session, "abort"));
  };
  assertEquals(await outcomes([ordering(checkout())], [learning, ordering(UPDATED)]), MENDED);
});

Deno.test("a test that fails on the wrong screen gets no patch", async () => {
  assertEquals(await outcomes([ordering(checkout())], [ordering(checkout(), {})]), ["ok", "ok", "ok", "broken"]);
});
