// Runs the code of get_steps on a web form that is awkward to automate, and on versions of it that have a bug.
import { startSite } from "../shop/order.ts";
import { startAppium } from "../support/appium.ts";
import { withOptions } from "../support/apps.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { chromiumCapabilities, needsBrowser } from "../support/chromium.ts";
import { startMcp } from "../support/mcp.ts";
import { STEP_CLIENTS } from "./step_suites.ts";

// With `?hard`, News ignores clicks while it slides in. Save is then disabled, and then covered while it is redrawn.
// With `?bug=ID`, that control forgets what it is given.
const FORM = `<form onsubmit="return false">
<p><input id="city" placeholder="City"> <select id="size"><option value="s">Small<option value="l">Large</select>
<p><input id="day" type="date"> <label><input id="gift" type="checkbox"> Gift wrap</label>
<span id="news" role="switch" aria-checked="false" style="display: inline-block; width: 400px">News</span>
<p><button class="primary" onclick="send()">Save</button> <button type="button">Save</button></form>
<div id="cover" hidden style="position: fixed; inset: 0"></div>
<script>
const options = new URLSearchParams(location.search), bug = options.get("bug");
const save = () => document.querySelector(".primary");
addEventListener("change", ({ target }) => target.id === bug && target.form.reset());
city.oninput = () => bug === "city" && city.form.reset();
gift.addEventListener("click", () => options.has("hard") && news.animate({ translate: ["90px", "0"] }, 700));
news.onclick = () => {
  news.ariaChecked = bug !== "news" && news.getAnimations().length === 0;
  if (!options.has("hard")) return;
  save().disabled = true;
  setTimeout(() => {
    save().disabled = cover.hidden = false;
    setTimeout(() => {
      const redraw = setInterval(() => save().replaceWith(save().cloneNode(true)), 30);
      setTimeout(() => { clearInterval(redraw); cover.hidden = true; }, 500);
    }, 500);
  }, 700);
};
async function send() {
  await fetch("/saved", { method: "POST", body: [city.value, size.value, day.value, gift.checked, news.ariaChecked] });
  document.body.insertAdjacentHTML("beforeend", "<h1>Thank you</h1>");
}
</script>`;

const SAVED = "Bern,l,2030-05-17,true,true";
const BUGS = ["city", "size", "day", "gift", "news"];

/** Python that runs `lines` once for each bug with a short timeout, and requires each run to time out. */
const expectEachToFail = (lines, url) => `
import pytest
from selenium.common.exceptions import TimeoutException
for bug in ${JSON.stringify(BUGS)}:
    driver.get("${url}/?bug=" + bug)
    with pytest.raises(TimeoutException):
${lines.replace("WebDriverWait(driver, 10,", "WebDriverWait(driver, 0.3,").replace(/^/gm, "        ")}`;

Deno.test("printed code waits for an awkward button, and checks each value", needsBrowser, async (t) => {
  const saved = [];
  await using site = startSite({ "/": ["Form", FORM] }, async (request) => {
    if (request.method === "POST") saved.push(await request.text());
  });
  await using appium = await startAppium();
  await using _session = await appium.open(withOptions(chromiumCapabilities(), { newCommandTimeout: 0 }));
  await using mcp = await startMcp({ args: ["--url", appium.url] });
  const printSteps = async (args) => (await mcp.ok("get_steps", args)).split("\n").slice(1, -1).join("\n");
  await mcp.ok("connect_to_session");
  await mcp.ok("run_steps", {
    steps: [
      `open_url "${site.url}/?easy"`,
      'type "City" "Bern"',
      'type "css=#size" "large"',
      'type "css=#day" "2030-05-17"',
      'tap "Gift wrap"',
      'tap "News"',
      'tap "css=form button.primary"',
    ],
  });
  assertEquals(saved.splice(0), [SAVED]);
  const python = await printSteps({ syntax: "python", from: 2 });
  assertMatch(python, /Select\(e\)\.select_by_visible_text\("Large"\)[^]*"form button\.primary"/);
  assertNotMatch(python, /.{400}/);

  for (const syntax of ["python", "webdriverio"]) {
    const { needed, run } = STEP_CLIENTS[syntax];
    await t.step({
      name: syntax,
      ...needed,
      async fn() {
        const lines = (await printSteps({ syntax })).replaceAll("?easy", "?hard") +
          (syntax === "python" ? expectEachToFail(python, site.url) : "");
        const { code, output } = await run(lines, { url: appium.url, capabilities: chromiumCapabilities() });
        assertEquals(code, 0, `${lines}\n${output.slice(-3000)}`);
        assertEquals(saved.splice(0), [SAVED]);
      },
    });
  }
});
