// Which field a text is the caption of, going by the layout.
import { labelOf } from "../../lib/core/element.ts";
import { findCaptionedField } from "../../lib/screen/field_caption.ts";
import { assertEquals } from "../support/assert.ts";
import { android, viewOf, widget } from "../support/screens.ts";

const at = (x, y) => `mcp:box="${x},${y},100,20"`;
const text = (words, x, y, tag = "span") => `<${tag} ${at(x, y)}>${words}</${tag}>`;
const input = (name, x, y, more = "") => `<input name="${name}" ${more} ${at(x, y)}></input>`;
const row = (...parts) => `<div mcp:box="0,0,800,600">${parts.join("")}</div>`;
const page = (...parts) => `<html mcp:box="0,0,800,600" mcp:viewport="800,600">${parts.join("")}</html>`;

function findField(source, caption) {
  const view = viewOf(source);
  const element = view.screen.elements.find((each) => labelOf(each) === caption);
  const field = findCaptionedField(view.screen, element, ({ editable }) => editable);
  return field && (field.attrs.name ?? field.attrs["resource-id"]);
}

const CASES = [
  ["left of its field", page(row(text("City", 0, 0), input("a", 100, 0)), row(input("b", 100, 30))), "a"],
  ["above its field", page(text("Name", 0, 0), input("a", 0, 20), text("City", 0, 50), input("b", 0, 70)), "b"],
  [
    "written after its field, and drawn before it",
    page(row(input("a", 100, 0), text("City", 0, 0)), row(input("b", 100, 30), text("Name", 0, 30))),
    "a",
  ],
  ["written after its field, and drawn above it", page(row(input("a", 0, 20), text("City", 0, 0))), "a"],
  ["one and a half lines above its field", page(text("City", 0, 0), input("a", 0, 50)), "a"],
  ["further above a field", page(text("City", 0, 0), input("a", 0, 51))],
  ["above a field in another column", page(text("City", 0, 0), input("a", 300, 20))],
  ["a heading over a captioned field", page(text("City", 0, 0), row(text("Postcode", 0, 20), input("a", 100, 20)))],
  ["a hint between two fields", page(input("a", 0, 0), text("City", 0, 20), input("b", 0, 40))],
  ["a hint under the only field", page(input("a", 0, 0), text("City", 0, 20))],
  ["beside a field with another name", page(text("City", 0, 0), input("a", 100, 0, 'aria-label="Search"'))],
  ["a button beside a field", page(text("City", 0, 0, "button"), input("a", 100, 0))],
];

for (const [name, source, expected] of CASES) {
  Deno.test(`a text that is ${name} names ${expected ? "that field" : "no field"}`, () => {
    assertEquals(findField(source, "City"), expected);
  });
}

Deno.test("a caption names its field on a native screen too", () => {
  const source = android(widget("TextView", { text: "City", y: 200 }), widget("EditText", { id: "town", y: 300 }));
  assertEquals(findField(source, "City").endsWith("/town"), true);
});
