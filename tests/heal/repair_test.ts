// Which repairs a heal may use, on plain screens.
import { findSureRepair } from "../../lib/recorder/heal/repair.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { button, checkout, id, label } from "../recorder/screens.ts";
import { assertEquals } from "../support/assert.ts";
import { android, productList, widget } from "../support/screens.ts";

const byId = (name, within = undefined) => ({ using: "id", value: id(name), within });
const rename = (source, from, to) => source.replaceAll(`:id/${from}"`, `:id/${to}"`);

/** Resolves to the texts of the elements that the driver must find, or to undefined if there is no sure repair. */
async function listExpected(target, before, after, nth = undefined) {
  const repair = await findSureRepair(
    { kind: "find", verb: "find", target, nth },
    parseScreen(after),
    parseScreen(before),
  );
  return repair?.elements.map(({ attrs }) => attrs.text);
}

Deno.test("a locator that has a match by now is not repaired, even if its match is another element", async () => {
  const firstButton = { using: "xpath", value: "(//android.widget.Button)[1]" };
  const withHelp = checkout().replace("<android.widget.CheckBox", `${button("help", "Help", 250)}$&`);
  assertEquals(await listExpected(firstButton, checkout(), withHelp), undefined);
});

Deno.test("a find under one row of a renamed list expects only that row's element", async () => {
  const before = android(productList(["Tent", "Rope"]));
  const after = rename(before, "name", "product_name");
  assertEquals(await listExpected(byId("name", byId("row")), before, after, 1), ["Rope"]);
});

Deno.test("a find under an element is not repaired to an element that has moved out of it", async () => {
  const form = (...inside) => widget("LinearLayout", { id: "form", y: 700 }, label("ask", "Coupon", 700), inside);
  const before = checkout("pay", form(button("apply", "Apply", 700)));
  const after = checkout("pay", form(), button("redeem", "Apply", 700));
  assertEquals(await listExpected(byId("apply"), before, after), ["Apply"]);
  assertEquals(await listExpected(byId("apply", byId("form")), before, after), undefined);
});

Deno.test("a path to the rows of a list is not repaired to one row if the list has gained another", async () => {
  const list = (type, ...names) =>
    checkout("pay", widget("ListView", { y: 700 }, names.map((text, i) => widget(type, { text, y: 700 + i * 100 }))));
  const rows = { using: "xpath", value: "//android.widget.ListView/android.widget.TextView" };
  const before = list("TextView", "Tent");
  assertEquals(await listExpected(rows, before, list("android.view.View", "Tent")), ["Tent"]);
  assertEquals(await listExpected(rows, before, list("android.view.View", "Tent", "Rope")), undefined);
});
