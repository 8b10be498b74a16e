// Locators that find several elements, after their shared id has been renamed.
import { assertEquals } from "../support/assert.ts";
import { productList } from "../support/screens.ts";
import { answer, shop } from "./answers.ts";

const list = (...names) => shop(productList(names));
const rename = (source, from, to) => source.replaceAll(`:id/${from}"`, `:id/${to}"`);
const withNewId = (source) => rename(rename(source, "name", "product_name"), "add", "add_button");
const BEFORE = list("Tent", "Rope");
const RENAMED = withNewId(BEFORE);

for (
  const [locator, repair] of [
    ["id=name", "id=product_name"],
    ["id=com.demo:id/add", "id=com.demo:id/add_button"],
    [
      `//*[@resource-id='com.demo:id/add'][@text="Add"]`,
      `xpath=//*[@resource-id='com.demo:id/add_button'][@text="Add"]`,
    ],
    [
      'uiautomator=new UiSelector().resourceId("com.demo:id/name")',
      'uiautomator=new UiSelector().resourceId("com.demo:id/product_name")',
    ],
  ]
) {
  Deno.test(`${locator} keeps its form, and gets the rows' new id`, async () => {
    assertEquals(await answer(locator, BEFORE, RENAMED), `repair ${repair}`);
  });
}

for (
  const [what, locator, after] of [
    ["has another row", "id=name", withNewId(list("Tent", "Rope", "Axe"))],
    ["has lost a row", "id=name", withNewId(list("Tent"))],
    ["is in another order", "id=name", withNewId(list("Rope", "Tent"))],
    ["has a button that says something else", "id=add", RENAMED.replace(/(.*)"Add"/, '$1"Add more"')],
    ["has a disabled button", "id=add", RENAMED.replace(/(.*)text="Add"/, '$& enabled="false"')],
    ["has a hidden button", "id=add", RENAMED.replace(/(.*)text="Add"/, '$& displayed="false"')],
  ]
) {
  Deno.test(`a renamed list that ${what} gets no repair`, async () => {
    assertEquals((await answer(locator, BEFORE, after))?.startsWith("repair") ?? false, false);
  });
}
