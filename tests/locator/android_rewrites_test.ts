// Locators that Android's driver turns into a UiSelector.
import { checkLocator } from "../../lib/locator/check.ts";
import { wordNotes } from "../../lib/report/text/locators/cause.ts";
import { assertEquals, assertMatch } from "../support/assert.ts";
import { android, productList, viewOf } from "../support/screens.ts";

const view = viewOf(android(productList(["Tent", "Lamp"])));

async function found(input) {
  const { verdict, matches } = await checkLocator(input, view);
  return verdict === "unchecked" ? verdict : matches.map(({ attrs }) => attrs.text ?? attrs["resource-id"]).join();
}

Deno.test("an XPath that contains //*[@scrollable='true'] finds the scrollable element, and the rest is ignored", async () => {
  const xpath = "//*[@scrollable = 'true']//*[@text='Tent']";
  assertEquals(await found(xpath), "com.demo:id/list");
  assertMatch(
    wordNotes((await checkLocator(xpath, view)).notes).join(),
    /discards .* runs new UiSelector\(\)\.scrollable/,
  );
  assertEquals(await found(xpath.replace(" = ", "  =  ")), "Tent");
});

Deno.test("simple CSS is checked on the source, and other CSS is unchecked", async () => {
  const expected = {
    "#name": "Tent,Lamp",
    'android.widget.TextView#name[text^="te"]': "Tent",
    "[clickable][text=Add]": "Add,Add",
    "[id='com.demo:id/list']": "com.demo:id/list",
    "#list > #row": "unchecked",
    "TextView": "unchecked",
    '[text$="t"]': "unchecked",
  };
  for (const [css, texts] of Object.entries(expected)) assertEquals(await found(`css=${css}`), texts, css);
});
