// Checks that our reading tools do not change a test's element handles. The UiAutomator2 server keeps one cache entry
// for each view, and a later find of that view replaces the entry, even if another client sent the find.
import { needsAndroidServer, startAppium } from "../support/appium.ts";
import { ANDROID } from "../support/apps.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { startMcp } from "../support/mcp.ts";
import { button, hierarchy, label, list, row, view } from "./fixtures.ts";

const UI = "-android uiautomator";

/** Each view is given as [key, text]. A new key stands for a view that the app has created again. */
function screen([firstKey, first], [secondKey, second], title = ["title", "People"]) {
  const rows = [
    row(label("Ada"), button(first, { key: firstKey })),
    row(label("Bo"), button(second, { key: secondKey })),
  ];
  return hierarchy(view("FrameLayout", {}, label(title[1], { id: "title", key: title[0] }), list(...rows)));
}

const BEFORE = screen(["a", "Follow"], ["b", "Following"]);
const LATER = [
  screen(["a", "Following"], ["b", "Following"]),
  screen(["a", "Following"], ["b", "Follow"]),
  screen(["c", "Follow"], ["d", "Blocked"], ["new title", "Friends"]),
  BEFORE,
];

/** A handle from a UiSelector repeats its search on each use. Any other handle stays with the view that it found. */
const OWNER_FINDS = {
  "XPath and id": [["xpath", '//*[@text="Ada"]/../android.widget.Button'], ["id", "title"]],
  "UiSelector": [[UI, 'className("android.widget.Button")'], [UI, 'resourceIdMatches(".*title")']],
};

/** Our engines report these locators as unchecked. */
const UNCHECKED = ['uiautomator=textMatches("(?!x)Follow")', '//*[@text eq "Follow"]', 'css=[text="People"]'];
const READS = [
  ...["get_page_source", "find_elements", "suggest_locators", "get_element_info", "screenshot", "wait_for"].flatMap((
    tool,
  ) => ['//*[@text="Follow"]', "id=title"].map((target) => [tool, { target }])),
  ...UNCHECKED.map((target) => ["find_elements", { target }]),
  ["check_locators", { locators: [...UNCHECKED, 'uiautomator=text("Follow")', "id=title"] }],
  ["suggest_locators", {}],
  ["screenshot", { annotate: true }],
  ["get_session_info", {}],
];

Deno.test("a test's element handles behave the same after each reading tool", needsAndroidServer, async (t) => {
  await using appium = await startAppium({ realAndroid: true });
  await using owner = await appium.open(ANDROID);
  await using mcp = await startMcp({ args: ["--url", appium.url] });
  const show = (source) => owner.execute("mobile: showSource", { source });

  async function read(tool, args) {
    const { text, isError } = await mcp.call(tool, args);
    assert(!isError || text.includes("Not sent to the driver"), text);
  }

  /** Finds the elements, calls `meanwhile`, and returns the text or error of each handle on each later screen. */
  async function readHandlesOverTime(finds, meanwhile) {
    await show(BEFORE);
    const handles = [];
    for (const find of finds) handles.push(await owner.find(...find));
    await meanwhile();
    const texts = [];
    for (const source of LATER) {
      await show(source);
      for (const handle of handles) texts.push(await owner.get(`/element/${handle}/text`).catch(({ error }) => error));
    }
    return texts;
  }

  for (const [name, finds] of Object.entries(OWNER_FINDS)) {
    await t.step(`found by ${name}`, async () => {
      const alone = await readHandlesOverTime(finds, () => {});
      assertEquals(alone.slice(0, 2), ["Following", "People"]);
      const interferingCalls = [];
      for (const [tool, args] of READS) {
        const shared = await readHandlesOverTime(finds, () => read(tool, args));
        if (`${shared}` !== `${alone}`) interferingCalls.push(`${tool} ${JSON.stringify(args)}: ${shared}`);
      }
      assertEquals(interferingCalls, []);
    });
  }

  await t.step("another client's find does change them, so this test can fail", async () => {
    const finds = OWNER_FINDS["XPath and id"];
    const shared = await readHandlesOverTime(finds, () => owner.find(UI, 'text("Follow")'));
    assertEquals(shared[0], "stale element reference");
  });
});
