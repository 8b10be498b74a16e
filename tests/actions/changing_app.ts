// A mock app whose records can change at any moment. It finds elements with libxml2, not with our own XPath engine.
import { XmlDocument } from "libxml2-wasm";
import { androidSource, elementReference, webDriverError } from "../support/mock.ts";
import { android, widget } from "../support/screens.ts";

const ROW_HEIGHT = 200;

/** The `record` attribute tells the mock which record a button belongs to. It is removed from the served source. */
const button = (record, y, attrs) => widget("Button", { text: "Delete", record: record.key, y, ...attrs });
const texts = ({ lines }, y, ids) =>
  lines.map((text, i) => widget("TextView", { text, y, id: ids ? `line${i}` : undefined }));
const each = (records, draw) => records.flatMap((record, i) => draw(record, (i + 1) * ROW_HEIGHT));
const whole = { bounds: "[0,100][1080,2300]", scrollable: true };

/**
 * Ways to draw the records.
 * - `isList`: the layout shows all records. The others show only the first.
 * - `mayLoseRefs`: a ref may be refused although its record is still there.
 * - `isUnpinned`: the driver finds the button by its id alone, so only a change before our read can be noticed.
 */
export const LAYOUTS = {
  "a list": {
    isList: true,
    draw: (records) =>
      android(
        widget(
          "ListView",
          whole,
          each(
            records,
            (record, y) =>
              widget("LinearLayout", { id: "row", y }, texts(record, y, true), button(record, y, { id: "delete" })),
          ),
        ),
      ),
  },
  "cards with no ids": {
    isList: true,
    draw: (records) =>
      android(
        widget(
          "android.view.View",
          whole,
          each(
            records,
            (record, y) =>
              widget(
                "android.view.View",
                { y },
                texts(record, y),
                widget("android.view.View", { y }, button(record, y)),
              ),
          ),
        ),
      ),
  },
  "rows with no wrapper": {
    isList: true,
    mayLoseRefs: true,
    draw: (records) =>
      android(
        widget("android.view.View", whole, each(records, (record, y) => [...texts(record, y), button(record, y)])),
      ),
  },
  "a dialog": {
    draw: ([record]) =>
      android(
        widget(
          "LinearLayout",
          { "resource-id": "android:id/parentPanel" },
          texts(record, 200, true),
          button(record, 400),
        ),
      ),
  },
  "a dialog in a window of its own": {
    draw: ([record]) =>
      androidSource(widget("FrameLayout", { bounds: "[0,900][1080,1500]" }, texts(record, 900), button(record, 1300))),
  },
  "a page": {
    isUnpinned: true,
    draw: ([record]) => android(texts(record, 200, true), button(record, 900, { id: "delete" })),
  },
};

const XPATH_FOR = {
  "xpath": (value) => value,
  "id": (value) => `//*[@resource-id="${value}"]`,
};

/** Makes the mock show `app.records`. The key of each record whose button is clicked is added to `app.tapped`. */
export function serveApp(mock, layout, records) {
  const app = { records, tapped: [], afterNextRead: undefined };
  let found;
  mock.on("GET ~/source", () => {
    const source = layout.draw(app.records).replace(/ record="\d+"/g, "");
    app.records = app.afterNextRead ?? app.records;
    return source;
  });
  mock.on("POST ~/element", ({ body }) => {
    using document = XmlDocument.fromString(layout.draw(app.records));
    const [element] = document.find(XPATH_FOR[body.using](body.value));
    if (!element) return webDriverError(404, "no such element");
    const [x, y, right, bottom] = element.attr("bounds").value.match(/\d+/g).map(Number);
    found = { key: Number(element.attr("record").value), rect: { x, y, width: right - x, height: bottom - y } };
    return elementReference("found");
  });
  mock.on("GET ~/element/found/rect", () => found.rect);
  mock.on("POST ~/element/found/click", () => {
    app.tapped.push(found.key);
    mock.on("GET ~/source", android(widget("TextView", { text: "Deleted" })));
  });
  return app;
}
