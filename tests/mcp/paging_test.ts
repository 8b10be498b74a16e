import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { android, productList, widget } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";

async function allPages(t, tool, args, betweenPages = undefined) {
  const pages = [await t.ok(tool, args)];
  betweenPages?.();
  const [, count] = /^Page 1 of (\d+): .*page: 2/.exec(pages[0]);
  for (let page = 2; page <= count; page++) pages.push(await t.ok(tool, { ...args, page }));
  assertMatch(await t.fails(tool, { ...args, page: pages.length + 1 }), /^There is no page/);
  return pages;
}

const buried = (text) =>
  Array.from({ length: 6 }).reduce((inner) => widget("LinearLayout", {}, inner), widget("Button", { text }));
const LONG = android(Array.from({ length: 500 }, (_, i) => buried(`Row ${i} 😀`)), buried("Pay"));

Deno.test("a long tree is cut at 400 lines, and its pages lose nothing even if the screen changes", async () => {
  await using t = await onMock({ source: LONG });
  const pages = await allPages(t, "get_page_source", {}, () => t.mock.source = android());
  assert(pages.every((page) => page.split("\n").length <= 400));
  assertEquals(pages.join("\n").match(/^e\d+/gm), Array.from({ length: 501 }, (_, i) => `e${i + 1}`));
});

Deno.test("a page from a new read starts where the old read's page ended, and says that it is new", async () => {
  await using t = await onMock({ source: LONG, connect: false });
  const last = Number((await t.ok("get_page_source")).match(/^e\d+/gm).at(-1).slice(1));
  await t.ok("connect_to_session");
  assertMatch(await t.ok("get_page_source", { page: 2 }), new RegExp(`from a new read.\\nAndroid\\ne${last + 1} `));
});

Deno.test("the pages of a raw source join up exactly, each within the cap", async () => {
  for (const cap of [40_000, 8000]) {
    await using t = await onMock({ source: LONG, flags: { "max-chars": String(cap) } });
    const pages = await allPages(t, "get_page_source", { format: "raw" });
    assert(pages.every((page) => page.length <= cap && page.isWellFormed()));
    assertEquals(pages.map((page) => page.slice(page.indexOf("\n") + 1)).join(""), LONG);
  }
});

Deno.test("matches come 15 to a page", async () => {
  await using t = await onMock({ source: android(productList(Array.from({ length: 20 }, (_, i) => `Thing ${i}`))) });
  const pages = await allPages(t, "find_elements", { target: "id=add" });
  assertEquals(pages.map((page) => page.match(/^e\d+ Button/gm).length), [15, 5]);
  assertMatch(pages[1], /\n20 matches for id=add\n/);
});

Deno.test("every reply obeys the lowest cap, errors included, and says first when it is cut", async () => {
  const source = android(
    Array.from({ length: 40 }, (_, i) => widget("Button", { text: "Same ".repeat(50), desc: `${i} `.repeat(3000) })),
  );
  await using t = await onMock({ source, flags: { "max-chars": "1000" } });
  const calls = [
    ["get_page_source", {}],
    ["suggest_locators", {}],
    ["get_element_info", { target: "e1" }],
    ["tap_element", { target: "Same" }],
    ["check_locators", { locators: Array(100).fill("x".repeat(900)) }],
  ];
  for (const [tool, args] of calls) {
    const { text } = await t.call(tool, args);
    assert(text.length <= 1000, `${tool}: ${text.length}`);
    assertMatch(text, /^(Page 1 of|Cut to fit)[^]*\nNext: /);
  }
});

Deno.test("bad arguments name the problem and the right form; null and empty mean omitted", async () => {
  await using t = await onMock();
  assertEquals(
    await t.fails("tap_element", { selector: "x" }),
    "Bad arguments for tap_element: there is no argument selector; target is required\nNext: call it with target, gesture?, at?, force?",
  );
  assertMatch(await t.fails("get_page_source", { format: "xml", page: 0 }), /format: .*"simplified"\|"raw"; page: /);
  assertMatch(await t.fails("find_elements", { target: " " }), /The target is empty/);
  assertMatch(await t.fails("swipe"), /^There is no tool swipe\nNext: use one of connect_to_session/);
  assertMatch(
    await t.ok("get_page_source", { format: null, target: "", page: "1", include_hidden: "false" }),
    /e1 Button/,
  );
});

Deno.test("an argument of the wrong type is converted if its meaning is certain, and refused otherwise", async () => {
  await using t = await onMock();
  const expected = await t.ok("check_locators", { locators: ["id=ok"] });
  for (const locators of ['["id=ok"]', "id=ok"]) assertEquals(await t.ok("check_locators", { locators }), expected);
  for (const locators of ['["id=ok"', "id=a\nid=b"]) {
    assertMatch(await t.fails("check_locators", { locators }), /^Bad arguments for check_locators: locators: .*array/);
  }
  assertMatch(await t.ok("get_page_source", { "includeHidden": "True", " format": "RAW", "page": " 1" }), /^<\?xml/);
  assertMatch(await t.fails("connect_to_session", { sessionId: "a", session_id: "b" }), /session_id is given twice/);
});

Deno.test("a page never comes from an earlier session, and the legend is still sent after a bad page number", async () => {
  await using t = await onMock({ source: LONG });
  await t.fails("get_page_source", { page: 9 });
  assertMatch(await t.ok("get_page_source"), /\nKeys: /);
  t.mock.sessions[0].id = "s2";
  t.mock.source = LONG.replaceAll("Row", "Line");
  await t.ok("find_elements", { target: "Pay" });
  assertMatch(await t.ok("get_page_source", { page: 2 }), /from a new read[^]*"Line 499/);
});
