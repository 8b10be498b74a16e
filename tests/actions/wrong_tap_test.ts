// The screen changes between the read and the tap. The tap must reach the record that was read, or not be sent.
import * as fc from "fast-check";
import { assert, assertEquals } from "../support/assert.ts";
import { runs } from "../support/fuzz.ts";
import { onMock } from "../support/tools.ts";
import { LAYOUTS, serveApp } from "./changing_app.ts";

const RUNS = runs(60);

/** The texts of eight distinct records. There are few words, so that records often differ in only one of them. */
const RECORD_TEXTS = fc.uniqueArray(
  fc.tuple(
    fc.constantFrom("A", "Confirm"),
    fc.constantFrom("Alice", "Order 1001", "Order 1002", "07:30", "07:35"),
    fc.constantFrom("Lunch?", "Signed contract", "$5", "$50"),
  ),
  { minLength: 8, maxLength: 8, selector: String },
);

/** Each change takes the records on screen, spare records that are not shown yet, and a random number. */
const CHANGES = {
  insert: (records, [fresh], n) => records.toSpliced(n % (records.length + 1), 0, fresh),
  remove: (records, spare, n) => records.length > 1 ? records.toSpliced(n % records.length, 1) : [spare[0]],
  reorder: (records, _, n) => n % 2 ? records.toReversed() : [...records.slice(1), records[0]],
  recycle: (records, spare, n) => [...records, ...spare].slice(1 + n % 3).slice(0, records.length),
  replace: (records, [fresh], n) => records.with(n % records.length, fresh),
  renumber: (records, [fresh]) => [fresh, ...records],
};

const CASES = fc.record({
  recordTexts: RECORD_TEXTS,
  count: fc.integer({ min: 1, max: 4 }),
  change: fc.constantFrom(...Object.keys(CHANGES)),
  n: fc.nat(11),
  targetIndex: fc.nat(11),
  isRace: fc.boolean(),
});

for (const [name, layout] of Object.entries(LAYOUTS)) {
  Deno.test(`${name}: a tap reaches the record that was read, or nothing`, async () => {
    await using t = await onMock();
    const reached = { times: 0, refusals: 0 };
    await fc.assert(
      fc.asyncProperty(CASES, async ({ recordTexts, count, change, n, targetIndex, isRace }) => {
        const all = recordTexts.map((lines, key) => ({ key, lines }));
        const numbered = (records) =>
          change === "renumber"
            ? records.map(({ key, lines }, i) => ({ key, lines: [`${i + 1}.`, ...lines] }))
            : records;
        const [before, after] = [all.slice(0, count), CHANGES[change](all.slice(0, count), all.slice(count), n)].map(
          numbered,
        );
        const app = serveApp(t.mock, layout, before);
        await t.ok("close_session");
        await t.ok("connect_to_session");
        const refs = (await t.ok("get_page_source")).match(/e\d+(?= Button text="Delete")/g);
        const key = targetIndex % refs.length;
        // A single time on the screen may be a running clock, so the driver's find cannot include it.
        const times = before.slice(0, refs.length).filter(({ lines }) => /\d:\d/.test(lines)).length;
        const races = isRace && !layout.isUnpinned && times !== 1;
        app[races ? "afterNextRead" : "records"] = after;
        const { text } = await t.call("tap_element", { target: refs[key] });

        const isStillThere = (layout.isList ? after : after.slice(0, 1)).some((record) => record.key === key);
        const mustReach = isStillThere && change !== "renumber" && !layout.mayLoseRefs;
        assertEquals(app.tapped, mustReach || (isStillThere && app.tapped.length > 0) ? [key] : [], text);
        reached[app.tapped.length > 0 ? "times" : "refusals"]++;
      }),
      RUNS,
    );
    assert(reached.times > 0 && reached.refusals > 0, JSON.stringify(reached));
  });
}
