import { assertEquals } from "../support/assert.ts";
import { audited, CART } from "./support.ts";

Deno.test("a selector for a name is judged as CSS on a web page, and refused on Android", async () => {
  const code = { "a.js": `$('[name="q"]')` };
  const page = '<html><body><input name="q"></body></html>';
  assertEquals((await audited({ ...code, "new/a.html": page })).statuses, ["ok"]);
  assertEquals((await audited({ ...code, "new/a.xml": CART })).statuses, ["invalid"]);
});

Deno.test("in JavaScript, a prefix of the team's own is read, unless the string goes to WebdriverIO", async () => {
  const { rows } = await audited({ "a.js": 'const A = "xpath=//a", B = "accessibility_id=b"; $("xpath=//c");' });
  assertEquals(rows.map(({ using, value }) => [using, value]), [["xpath", "//a"], [
    "accessibility id",
    "b",
  ]]);
});
