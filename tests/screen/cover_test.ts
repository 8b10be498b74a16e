// Whether a tap can reach an element.
import { findCover, tapPoint } from "../../lib/screen/cover.ts";
import { assertEquals } from "../support/assert.ts";
import { android, having, ios, treeOf, viewOf, widget, xcui } from "../support/screens.ts";

const button = (text, bounds) => widget("Button", { text, bounds });

/** What covers the element, as its type or text and whether that is certain. */
function coverIn(view, value) {
  const cover = findCover(view.screen, having(view, value));
  return cover && [cover.by.attrs.text ?? cover.by.role, cover.certain];
}

Deno.test("the keyboard covers a button under it, and not a button above it", () => {
  const view = viewOf(ios(
    xcui("Button", { name: "above", y: 400 }),
    xcui("Button", { name: "under", y: 700 }),
    xcui("Keyboard", { y: 544, height: 300 }),
  ));
  assertEquals([coverIn(view, "above"), coverIn(view, "under")], [undefined, ["Keyboard", true]]);
});

Deno.test("of two overlapping controls, the later one may cover the earlier one", () => {
  const view = viewOf(android(button("Row", "[0,200][1080,400]"), button("Floating", "[440,200][640,400]")));
  assertEquals([coverIn(view, "Row"), coverIn(view, "Floating")], [["Floating", false], undefined]);
});

Deno.test("an element that is partly off the screen is tapped in the centre of its visible part", () => {
  const view = viewOf(ios(xcui("Button", { name: "more", y: 804, height: 400 })));
  assertEquals(tapPoint(view.screen, having(view, "more")), { x: 195, y: 824 });
});

Deno.test("a control with no area, or wholly above or left of the screen, is not listed", () => {
  const source = android(
    button("Flat", "[0,300][1080,300]"),
    button("Above", "[0,-100][1080,0]"),
    button("Left", "[-200,500][0,600]"),
    button("Edge", "[-200,-100][1,1]"),
  );
  assertEquals(treeOf(source), ['e1 Button text="Edge"']);
});
