// A locator also asserts by its attributes and its structure, and a repair must not drop those checks.
import { checkLocator } from "../../lib/locator/check.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { assertEquals } from "../support/assert.ts";
import { viewOf, widget } from "../support/screens.ts";
import { answer, button, page, shop, text } from "./answers.ts";

const group = (id, ...children) => widget("LinearLayout", { id, y: 900 }, ...children);
const rows = (...names) => widget("ListView", { id: "list", y: 900 }, names.map((name) => text(name)));

for (
  const [name, locator, before, after] of [
    [
      "a link's address",
      'css=a[href="/pay"]',
      page('<a id="next" href="/pay">Next</a>'),
      page('<a id="next" href="/404">Next</a>'),
    ],
    [
      "a data attribute",
      'css=[data-count="3"]',
      page('<p id="cart" data-count="3">Cart</p>'),
      page('<p id="cart" data-count="0">Cart</p>'),
    ],
    [
      "a field's type",
      "css=#pin[type=password]",
      page('<input id="pin" type="password">'),
      page('<input id="pin" type="text">'),
    ],
    [
      "a flag",
      '//*[@text="Pay"][@clickable="true"]',
      shop(button("Pay", { id: "pay" })),
      shop(button("Pay", { id: "pay", clickable: false })),
    ],
    [
      "what an element contains",
      '//*[@resource-id="com.demo:id/card"][.//*[@resource-id="com.demo:id/tick"]]',
      shop(group("card", text("Tent"), widget("ImageView", { id: "tick" }))),
      shop(group("card", text("Tent"))),
    ],
    [
      "the container of an element",
      '//*[@resource-id="com.demo:id/done"]//*[@text="Milk"]',
      shop(group("open"), group("done", text("Milk"))),
      shop(group("open", text("Milk")), group("done")),
    ],
    [
      "the section of an element",
      '//*[@text="Done"]/../*[@text="Milk"]',
      shop(group("a", text("Done"), text("Milk")), group("b", text("Open"))),
      shop(group("a", text("Done")), group("b", text("Open"), text("Milk"))),
    ],
    [
      "the order of two elements",
      '//*[@text="Apple"]/following-sibling::*[@text="Pear"]',
      shop(text("Apple"), text("Pear")),
      shop(text("Pear"), text("Apple")),
    ],
    [
      "which row comes first",
      '//*[@resource-id="com.demo:id/list"]/*[1][@text="Apple"]',
      shop(rows("Apple", "Pear")),
      shop(rows("Pear", "Apple")),
    ],
  ]
) {
  Deno.test(`a locator that checks ${name} is not repaired once that has changed`, async () => {
    const finding = await checkLocator(locator, viewOf(after), parseScreen(before));
    assertEquals([finding.verdict, finding.repair, finding.textChange, finding.notes], [
      "missing",
      undefined,
      undefined,
      [{ kind: "no_replacement" }],
    ]);
  });
}

Deno.test("a locator is repaired when a wrapper that it names is gone, or a new one parts it from its anchor", async () => {
  const pay = button("Pay", { id: "pay" });
  assertEquals(
    await answer(
      '//*[@resource-id="com.demo:id/form"]/*[1]',
      shop(group("form", pay, button("Gift"))),
      shop(pay, button("Gift")),
    ),
    "repair id=com.demo:id/pay",
  );
  assertEquals(
    await answer(
      '//*[@text="Basket"]/following-sibling::android.widget.Button',
      shop(group("a", text("Basket"), pay)),
      shop(group("a", text("Basket"), group("b", pay))),
    ),
    'repair xpath=//*[@resource-id="com.demo:id/pay"][../..//*[@text="Basket"]]',
  );
});
