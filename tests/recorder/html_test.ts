// The HTML report in real Chromium.
import { reportHtml } from "../../lib/report/html/page.ts";
import { reportOf, runTest } from "../report/html_builds.ts";
import { startAppium } from "../support/appium.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes } from "../support/assert.ts";
import { chromiumCapabilities, needsBrowser } from "../support/chromium.ts";
import { tempFolder } from "../support/folder.ts";
import { APP, startFolder } from "./on_disk.ts";
import { checkout, id, label, read, seek, tap } from "./screens.ts";

const MARKUP =
  `"'></script></svg><!--<img src="/pixel" onerror="document.title='ran'"><script>document.title='ran'</script>`;
const LONG_PATH = `//*[@text="Total: 12"]${"/../android.widget.TextView[@text='Total: 12']".repeat(8)}`;
const KEYS = { tab: "\uE004", enter: "\uE007", escape: "\uE00C", down: "\uE015" };

/** A green run, and then one with 30 failures of two causes, a flaky test and a passing test. */
async function recordPage() {
  using folder = startFolder();
  using code = tempFolder();
  code.write("pay.py", `driver.find_element(AppiumBy.ID, "${id("pay")}").click() # ${MARKUP}\r\n`);
  const capabilities = { ...APP, "appium:deviceName": MARKUP };
  for (const isRed of [false, true]) {
    const app = { source: checkout(isRed ? "submit" : "pay", label("note", MARKUP, 700)), capabilities };
    const wrongTotal = { ...app, source: app.source.replace("Total: 12", "Total: NaN") };
    await folder.run(async (rig) => {
      for (let i = 0; i < (isRed ? 18 : 1); i++) await runTest(rig, `pays ${i}`, app, (session) => tap(session, "pay"));
      for (let i = 0; i < (isRed ? 12 : 1); i++) {
        await runTest(rig, `totals ${i}`, isRed ? wrongTotal : app, (session) => session.find("xpath", LONG_PATH));
      }
      await runTest(rig, MARKUP, app, async (session) => {
        await read(session, "note");
        if (isRed) throw new Error(MARKUP);
      });
      await runTest(rig, MARKUP, app, (session) => read(session, "note"));
      await runTest(rig, "cancels", app, async (session) => {
        await seek(session, "gift");
        rig.clock.advance(3000);
        await tap(session, "cancel");
      });
    });
  }
  const report = await reportOf(folder.path, { tests: code.path });
  return { page: new TextDecoder().decode(await reportHtml(report)), patch: new TextDecoder().decode(report.patch) };
}

/** Drives the page as a person would, with real key presses and pointer moves. */
function drive(session, origin) {
  const run = (script, ...args) =>
    session.post("/execute/sync", {
      // A frame passes first, since the page opens entries and builds inspectors after the event that asks for them.
      script: `return new Promise(requestAnimationFrame).then(() => new Promise((done) => setTimeout(done)))
        .then(() => (${script})(...arguments))`,
      args,
    });
  const devTools = (cmd, params) => session.post("/goog/cdp/execute", { cmd, params });
  const act = (source) => session.post("/actions", { actions: [source] });
  return {
    run,
    async open({ path = "/", width = 1280, scheme = "light" } = {}) {
      await devTools("Emulation.setDeviceMetricsOverride", { width, height: 720, deviceScaleFactor: 1, mobile: false });
      await devTools("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: scheme }] });
      await session.post("/url", { url: "about:blank" });
      await session.post("/url", { url: origin + path });
    },
    click: (selector) => session.click("css selector", selector),
    press(...keys) {
      const actions = keys.flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
      return act({ type: "key", id: "keys", actions });
    },
    point({ x, y }, isClick = false) {
      const click = isClick ? [{ type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }] : [];
      return act({ type: "pointer", id: "mouse", actions: [{ type: "pointerMove", x, y, duration: 0 }, ...click] });
    },
    /** The texts of the matching elements that are displayed. */
    texts: (selector) =>
      run(
        (selector) =>
          [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility()).map((each) =>
            each.textContent
          ),
        selector,
      ),
    openAll: () => run(() => document.querySelectorAll("details").forEach((each) => each.open = true)),
  };
}

Deno.test("the HTML report in Chromium", needsBrowser, async (t) => {
  const { page, patch } = await recordPage();
  const requests = new Set();
  await using site = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const { pathname } = new URL(url);
    requests.add(pathname);
    const policy = pathname === "/no-scripts" ? { "content-security-policy": "script-src 'none'" } : {};
    return new Response(page, { headers: { "content-type": "text/html", ...policy } });
  });
  await using appium = await startAppium();
  await using session = await appium.open(chromiumCapabilities());
  const { run, open, click, press, point, texts, openAll } = drive(session, `http://127.0.0.1:${site.addr.port}`);

  await t.step("the first screen shows the tally, and both causes with their blame", async () => {
    await open();
    assertEquals(await texts("h1"), ["30 of 32 tests failed, 1 flaky"]);
    assertEquals(await texts(".verdict"), ["18 tests Blame: Test", "12 tests Blame: App"]);
    assert(await run(() => document.querySelector("#causes").getBoundingClientRect().bottom <= innerHeight));
    assertEquals(await texts("nav a"), ["Causes", "Flaky", "Patch", "Time", "Tests"]);
  });

  await t.step("the filters combine, and Escape clears them", async () => {
    const count = async () => [(await texts(".verdict")).length, (await texts("#tests .name")).length];
    await click("[name=outcome] [value=flaky]");
    assertEquals(await count(), [0, 1]);
    await click("[name=outcome] [value=failed]");
    await click("[name=blame] [value=app]");
    assertEquals(await count(), [1, 12]);
    await press(..."/TOTALS");
    assertEquals(await count(), [1, 12]);
    await press(..." cancels");
    assertEquals(await count(), [0, 0]);
    await press(KEYS.escape);
    assertEquals(await count(), [2, 32]);
  });

  await t.step("the keyboard opens a cause, and reaches the inspector", async () => {
    await open();
    const tabTo = async (selector) => {
      for (let i = 0; !await run((each) => document.activeElement.matches(each), selector); i++) {
        assert(i < 12, `Tab does not reach ${selector}`);
        await press(KEYS.tab);
      }
    };
    await tabTo("#causes summary");
    await press(KEYS.enter);
    assertEquals(await texts("figure h5"), ["Baseline", "This build"]);
    await tabTo(".inspector select");
    assertEquals((await texts(".locator code"))[0], `id=${id("submit")}`);
    await press(KEYS.down);
    assertEquals((await texts(".locator code"))[0], `id=${id("cancel")}`);
  });

  await t.step("the repair is boxed, and the inspector follows the pointer and keeps what was clicked", async () => {
    const { box, pointAt } = await run(() => {
      const image = document.querySelector("[data-inspection] svg");
      image.scrollIntoView({ block: "center", behavior: "instant" });
      const { left, top, width, height } = image.getBoundingClientRect();
      const pointAt = (y) => ({ x: Math.round(left + width / 2), y: Math.round(top + height * y / 2400) });
      const box = image.querySelector(".box.good").getBoundingClientRect();
      return {
        box: Math.round((box.top + box.height / 2 - top) / height * 240) * 10,
        pointAt: { pay: pointAt(450), cancel: pointAt(550), outside: { x: 1, y: 1 } },
      };
    });
    assertEquals(box, 450);
    const shown = [];
    for (const [where, isClick] of [["pay", true], ["cancel"], ["outside"]]) {
      await point(pointAt[where], isClick);
      shown.push((await texts(".locator code"))[0]);
    }
    assertEquals(shown, ["submit", "cancel", "submit"].map((name) => `id=${id(name)}`));
  });

  await t.step("a link opens its test, even one that a filter hides", async () => {
    await open();
    await click("#causes summary");
    await press(..."/pays 17");
    assertEquals(await texts("#tests .name b"), ["pays 17"]);
    await click("#causes .links li:nth-child(4) a");
    assertEquals(await texts("#tests details[open] .name b"), ["pays 3"]);
    assertMatch((await texts("#tests .timeline .failed"))[0], /id\/pay not found/);
  });

  await t.step("Copy gives the patch with its own line ends", async () => {
    await open({ path: "/#patch" });
    await run(() => addEventListener("copy", (event) => globalThis.copied = event.clipboardData.getData("text/plain")));
    await click("#patch button");
    assertStringIncludes(patch, `id/submit").click() # ${MARKUP}\r\n`);
    assertEquals(await run(() => globalThis.copied), patch);
  });

  await t.step("markup in names, messages, code and screens stays text", async () => {
    await openAll();
    for (const selector of ["#tests .name", "#flaky h3", "#tests .row", "#patch pre", "header"]) {
      assertStringIncludes((await texts(selector)).join(), MARKUP, selector);
    }
    const found = await run(() => ({
      title: document.title,
      images: document.images.length,
      scripts: document.querySelectorAll("script:not([type='application/json'])").length,
      isInspected: [...document.querySelectorAll(".inspector option")].some(({ text }) => text.includes("</script>")),
      isDrawn: document.querySelector(".gallery").textContent.includes("</script></svg>"),
      brokenLinks: [...document.querySelectorAll("[href^='#']")]
        .filter((link) => !document.querySelector(link.getAttribute("href"))).length,
    }));
    const title = "30 of 32 tests failed, 1 flaky";
    assertEquals(found, { title, images: 0, scripts: 3, isInspected: true, isDrawn: true, brokenLinks: 0 });
  });

  await t.step("the page's policy blocks any other script", async () => {
    const title = await run(() => {
      document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
      return document.title;
    });
    assertMatch(title, /^30 of/);
  });

  await t.step("a narrow window does not scroll sideways, and the colours follow the system", async () => {
    const readBrightness = () => run(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
    assert(await readBrightness() > 200);
    await open({ width: 375, scheme: "dark" });
    await openAll();
    assertEquals(await run(() => [innerWidth, document.documentElement.scrollWidth <= innerWidth]), [375, true]);
    assert(await readBrightness() < 50);
  });

  await t.step("with scripts off, the evidence opens and no dead control shows", async () => {
    await open({ path: "/no-scripts" });
    await click("#causes summary");
    assertEquals(await texts("figure h5"), ["Baseline", "This build"]);
    assertEquals((await texts(".row.passed code"))[0], `id=${id("submit")}`);
    assert(
      await run(() =>
        [...document.querySelectorAll("#causes [open] use")].every((use) =>
          use.getBBox().width > 0 || !use.checkVisibility()
        )
      ),
    );
    assertEquals(await texts("button, input, select"), []);
    assertEquals(await texts("a[download]"), ["Save repairs.patch"]);
  });

  assertEquals([...requests], ["/", "/no-scripts"]);
});
