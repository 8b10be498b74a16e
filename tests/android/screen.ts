// Turns a tree of source nodes (see ../driver/tree.ts) into the JSON of Screen.java.

/** A view keeps its id for as long as it keeps its key. */
export class NodeIds {
  #ids = new Map();

  of(key) {
    if (!this.#ids.has(key)) this.#ids.set(key, this.#ids.size + 1);
    return this.#ids.get(key);
  }
}

const NEVER_ACTIVE = /systemui|inputmethod/;
const RANGE_WIDGET = /(SeekBar|ProgressBar|RatingBar)$/;

function toNode({ key, rect, attrs, children, widget }, ids) {
  // A page source has "" where the device has null.
  const given = Object.entries({ displayed: true, ...attrs }).filter(([, value]) => (value ?? "") !== "");
  const state = Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
  if (RANGE_WIDGET.test(state.class) && /^\d+\.\d+$/.test(state.text)) {
    state.progress = state.text;
    state.text = undefined;
  }
  if (widget?.range) state["max-progress"] = String(widget.range.max);

  const places = [];
  for (const child of children) {
    // A gap in the indexes is a hidden view.
    while (places.length < Number(child.attrs.index)) places.push(null);
    places.push(toNode(child, ids));
  }
  const bounds = { left: rect.x, top: rect.y, right: rect.x + rect.width, bottom: rect.y + rect.height };
  return { id: ids.of(key), bounds, attrs: state, children: places };
}

export function toScreen({ attrs, children }, ids) {
  const isToast = ({ tag }) => tag === "android.widget.Toast";
  const windows = children.filter((child) => !isToast(child)).map((window) => toNode(window, ids));
  // A source's own size can leave out the system bars, and a dump gives none.
  const extent = (name, edge) => Math.max(Number(attrs[name] ?? 0), ...windows.map(({ bounds }) => bounds[edge]));
  return {
    width: extent("width", "right"),
    height: extent("height", "bottom"),
    windows,
    activeWindow: Math.max(0, windows.findIndex(({ attrs }) => !NEVER_ACTIVE.test(attrs.package))),
    toasts: children.filter(isToast).map(({ attrs }) => attrs.text),
  };
}
