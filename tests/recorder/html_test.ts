// The report in real Chromium.
import { startAppium } from "../support/appium.ts";
import { assert, assertEquals } from "../support/assert.ts";
import { chromiumCapabilities, needsBrowser } from "../support/chromium.ts";
import { runCli } from "../support/mcp.ts";
import { xml } from "../support/screens.ts";
import { APP, inSession, startFolder } from "./on_disk.ts";
import { checkout, id, label, read, simulateApp, tap } from "./screens.ts";

const MARKUP = `</code></p><img src="/pixel" onerror="document.title='ran'"><script>document.title='ran'</script>`;
const LONG_PATH = `//*[@text="Absent"]${"/android.widget.FrameLayout".repeat(20)}`;

async function reportPage() {
  using folder = startFolder();
  for (const payId of ["pay", "submit"]) {
    await folder.run(async (rig) => {
      simulateApp(rig, checkout(payId, label("note", "x", 700)));
      rig.mock.on("GET ~/element/*/text", MARKUP);
      await inSession(rig, (session) => tap(session, "pay"), { ...APP, "appium:deviceName": MARKUP });
      await inSession(rig, (session) => read(session, "note"));
      rig.clock.advance(1000);
      await inSession(rig, (session) => session.find("xpath", LONG_PATH));
    });
  }
  const failed = (name, message) => xml("testcase", { name }, xml("failure", { message }));
  const cases = [failed("pays", id("pay")), failed(MARKUP, `got ${MARKUP}`), failed("long", LONG_PATH)];
  const junit = folder.write("junit.xml", xml("testsuite", {}, cases));
  return (await runCli(["report", folder.path, "--junit", junit, "--format", "html"])).stdout;
}

/** Runs in the page. */
function measure() {
  const [image, box, text] = ["img", ".box", "article > div"].map((each) =>
    document.querySelector(each).getBoundingClientRect()
  );
  const share = (length, whole) => Math.round(100 * length / whole);
  return {
    width: innerWidth,
    overflows: document.documentElement.scrollWidth > innerWidth,
    title: document.title,
    names: [...document.querySelectorAll("h3")].map(({ textContent }) => textContent),
    repair: document.querySelector(".locator.good code").textContent,
    images: [...document.images].map(({ naturalWidth }) => naturalWidth),
    scripts: document.scripts.length,
    brokenLinks: [...document.links].filter(({ hash }) => !document.querySelector(hash)).length,
    box: [share(box.top - image.top, image.height), share(box.height, image.height), share(box.width, image.width)],
    isBeside: image.left >= text.right,
  };
}

Deno.test("the page fits a desktop and a phone, boxes the repair, and shows markup as text", needsBrowser, async () => {
  const page = await reportPage();
  const requests = [];
  await using site = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    requests.push(new URL(url).pathname);
    return new Response(page, { headers: { "content-type": "text/html" } });
  });
  await using appium = await startAppium();
  for (const width of [1280, 360]) {
    const capabilities = chromiumCapabilities();
    capabilities["goog:chromeOptions"].mobileEmulation = { deviceMetrics: { width, height: 800, mobile: width < 600 } };
    await using session = await appium.open(capabilities);
    await session.post("/url", { url: `http://127.0.0.1:${site.addr.port}/` });
    assertEquals(await session.execute(`return (${measure})()`), {
      width,
      overflows: false,
      title: "3 of 3 tests failed",
      names: ["pays", MARKUP, "long"],
      repair: `id=${id("submit")}`,
      images: [108, 108, 108],
      scripts: 0,
      brokenLinks: 0,
      // The button spans the screen, from 400 to 500 of its 2,400 pixels.
      box: [17, 4, 100],
      isBeside: width > 600,
    });
  }
  assert(requests.every((path) => path === "/"), requests.join());
});
