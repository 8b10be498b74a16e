// These tests run the program with a small heap, so it would crash if it checked a limit only after reading everything.
import { gzipSync } from "node:zlib";
import { rawPng } from "../image/images.ts";
import { assert, assertEquals, assertMatch } from "../support/assert.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli, startMcp } from "../support/mcp.ts";
import { startMock } from "../support/mock.ts";
import { android, productList } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";

const SMALL_HEAP = { DENO_V8_FLAGS: "--max-old-space-size=200" };

function endlessReply(sent) {
  const chunk = new TextEncoder().encode("A".repeat(1 << 20));
  return new Response(
    new ReadableStream({
      start: (controller) => controller.enqueue(new TextEncoder().encode('{"value":"')),
      pull: (controller) => ++sent.megabytes > 1000 ? controller.close() : controller.enqueue(chunk),
    }),
  );
}

Deno.test("a reply over a limit gets an error that names the limit, and the next call works", async () => {
  await using mock = startMock();
  await using mcp = await startMcp({ args: ["--url", mock.url], env: SMALL_HEAP });
  const sent = { megabytes: 0 };
  const cases = [
    ["get_page_source", "GET ~/source", () => endlessReply(sent), /limit of 32 MB/],
    ["get_page_source", "GET ~/source", () => new Response(new Uint8Array(50 * 2 ** 20)), /limit of 32 MB/],
    [
      "get_page_source",
      "GET ~/source",
      () => new Response(gzipSync(new Uint8Array(50 * 2 ** 20)), { headers: { "content-encoding": "gzip" } }),
      /limit of 32 MB/,
    ],
    ["get_page_source", "GET ~/source", `<a>${"<b/>".repeat(5_000_000)}</a>`, /limit of 200000 elements/],
    ["get_page_source", "GET ~/source", "<a>".repeat(5_000_000), /depth limit of 1000/],
    ["screenshot", "GET ~/screenshot", () => endlessReply(sent), /limit of 64 MB/],
    ["screenshot", "GET ~/screenshot", rawPng({ width: 20_000, height: 20_000 }).toBase64(), /64 megapixels/],
  ];
  for (const [tool, route, answer, message] of cases) {
    const undo = mock.on(route, answer);
    assertMatch(await mcp.fails(tool), message);
    undo();
    assertMatch(await mcp.ok("get_page_source"), /Button text="OK"/);
  }
  assert(sent.megabytes < 300, `${sent.megabytes} MB were read`);
  assertMatch(await mcp.fails("find_elements", { target: "x".repeat(10_001) }), /limit of 10000 characters/);
  assertMatch(await mcp.fails("check_locators", { locators: Array(501).fill("x") }), /limit of 500/);
});

Deno.test("a huge file is refused while it is read", async () => {
  using folder = tempFolder({ "huge.xml": "<a>" });
  Deno.truncateSync(`${folder.path}/huge.xml`, 1 << 30);
  const { code, stderr } = await runCli(["tree", `${folder.path}/huge.xml`], { env: SMALL_HEAP });
  assertEquals(code, 2);
  assertMatch(stderr, /limit of 32 MB/);
});

Deno.test("a source just inside the depth limit is served in full", async () => {
  const deep = `${'<Group label="same">'.repeat(998)}<Button/><Button/>${"</Group>".repeat(998)}`;
  using folder = tempFolder({ "deep.xml": deep });
  const { code, stdout } = await runCli(["locators", `${folder.path}/deep.xml`, "--json"], { env: SMALL_HEAP });
  assertEquals([code, JSON.parse(stdout).at(-1).locators[0].value], [0, "(//Button)[2]"]);
});

Deno.test("work that would outlast a call is stopped at the deadline, and the next call works", async () => {
  await using t = await onMock({ source: android(productList(Array.from({ length: 100 }, (_, i) => `Thing ${i}`))) });
  await t.ok("suggest_locators");
  t.clock.msPerRead = 1000;
  assertMatch(await t.fails("suggest_locators"), /ran out of time/);
  await t.ok("get_session_info");
});
