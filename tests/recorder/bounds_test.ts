import { Buffer } from "node:buffer";
import { reviewAttempt } from "../../lib/recorder/analyze/review.ts";
import { MAX_BYTES, MAX_RECORDS } from "../../lib/recorder/recent.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { androidSource } from "../support/mock.ts";
import { miss, startRig } from "./support.ts";

Deno.test("eight parallel sessions and 1,000 failures stay in bounds, each with its own session", async () => {
  const settled = [];
  async function note({ recorded: { record: { session, subject, steps }, screen, screenshot } }) {
    const shown = [(await screen()).source, Buffer.from(await screenshot()).toString()];
    return { sessionId: session.id, names: [...[subject, ...steps].map(({ target }) => target.value), ...shown] };
  }
  function onAttempt(attempt) {
    rig.recorder.recent.add(attempt);
    settled.push(...reviewAttempt(attempt).failures.map(note));
  }
  const routes = {
    "GET ~/source": ({ session }) => androidSource(`<View text="${session.id}."/>`),
    "GET ~/screenshot": ({ session }) => btoa(`${session.id}.`),
  };
  await using rig = startRig({ routes, options: { onAttempt } });
  await Promise.all(Array.from({ length: 8 }, async () => {
    for (let i = 0; i < 125; i++) {
      const session = await rig.open();
      rig.present.add(`${session.id}.ok`);
      await session.click("id", `${session.id}.ok`);
      await miss(session, `${session.id}.gone`);
      await session.quit();
    }
  }));
  const notes = await Promise.all(settled);
  assertEquals(new Set(notes.map(({ sessionId }) => sessionId)).size, 1000);
  assertEquals(notes.filter(({ sessionId, names }) => !names.every((name) => name.includes(`${sessionId}.`))), []);
  assertEquals([rig.headlines().length, rig.recorder.recent.dropped], [MAX_RECORDS, 1000 - MAX_RECORDS]);
  assertEquals(rig.recorder.liveSessions(), []);
});

Deno.test("large screenshots are evicted by their size", async () => {
  await using rig = startRig({ routes: { "GET ~/screenshot": Buffer.alloc(15 << 20).toString("base64") } });
  for (let i = 0; i < 6; i++) {
    const session = await rig.open();
    await miss(session, `gone${i}`);
    await session.quit();
    assert(rig.recorder.recent.bytes <= MAX_BYTES);
  }
  assertEquals(rig.headlines(), [5, 4, 3, 2].map((i) => `Likely failure, not found: find id=gone${i}`));
});

Deno.test("passing tests never push a likely failure out", async () => {
  await using rig = startRig();
  for (let i = 0; i < MAX_RECORDS; i++) {
    const session = await rig.open();
    await miss(session, `gone${i}`);
    await session.quit();
  }
  const failures = rig.headlines();
  for (let i = 0; i < 25; i++) {
    const session = await rig.open();
    await miss(session, "banner");
    await session.post("/back");
    await session.findAll("id", "error");
    await session.quit();
  }
  assertEquals(rig.headlines(), failures);
});

Deno.test("sessions that are never quit are forgotten, oldest first", async () => {
  await using rig = startRig();
  for (let i = 0; i < 110; i++) await rig.open();
  const ids = rig.recorder.liveSessions().map(({ id }) => id);
  assertEquals([ids.length, ids.includes("new10"), ids.includes("new11")], [100, false, true]);
});
