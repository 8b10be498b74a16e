// The workshop screen: the controls that take a gesture or a value, and a button that crashes the app.
// Besides `tap`, a widget may have the handlers `swipe(offset)`, `drop(point)`, `pinch(scale)` or `set(value)`.
import { box, contains } from "../geometry.ts";
import { selfAndDescendants } from "../tree.ts";

export const SIZES = ["Small", "Medium", "Large"];
const ROW = 44;
const TOP = { slider: 60, wheel: 110, notes: 200, jobs: 310, map: 460, status: 620, crash: 670 };
/** A row is deleted when it is swiped further than this fraction of its width. */
const DELETE_SWIPE_FRACTION = 0.4;

function freshWorkshop() {
  const notes = ["Oil the chain", "Buy a bell"];
  const jobs = ["Brakes", "Gears", "Tyres"];
  return { pressure: 40, size: "Medium", notes, jobs, zoom: 1, pin: "none" };
}

function list(id, names, top, width, handlers) {
  const children = names.map((name, n) => {
    const rect = box(0, top + n * ROW, width, ROW);
    const label = { role: "text", id: `${id}_name`, text: name, rect: box(16, rect.y + 8, 200, 28) };
    return { role: "row", id: `${id}_row`, item: name, rect, tap: () => {}, children: [label], ...handlers(name) };
  });
  return { role: "list", id: `${id}s`, rect: box(0, top, width, 3 * ROW - (id === "note" ? ROW : 0)), children };
}

export function workshop(app) {
  const { width } = app.size;
  const state = app.state.workshop ??= freshWorkshop();
  const fullWidth = (top, height) => box(16, top, width - 32, height);
  const without = (names, name) => names.filter((each) => each !== name);
  const map = fullWidth(TOP.map, 150);
  return [
    {
      role: "slider",
      id: "pressure",
      range: { value: state.pressure, max: 80 },
      rect: fullWidth(TOP.slider, 40),
      set: (value) => state.pressure = Math.round(value),
    },
    {
      role: "wheel",
      id: "size",
      value: state.size,
      rect: fullWidth(TOP.wheel, 80),
      set: (value) => state.size = SIZES.includes(value) ? value : state.size,
    },
    list("note", state.notes, TOP.notes, width, (name) => ({
      swipe({ x, y }) {
        if (-x > width * DELETE_SWIPE_FRACTION && Math.abs(y) < ROW) state.notes = without(state.notes, name);
      },
    })),
    list("job", state.jobs, TOP.jobs, width, (name) => ({
      drop: ({ y }) => state.jobs = without(state.jobs, name).toSpliced(Math.floor((y - TOP.jobs) / ROW), 0, name),
    })),
    {
      role: "map",
      id: "map",
      rect: map,
      tap: ({ x, y }) =>
        state.pin = `${y < map.y + map.height / 2 ? "north" : "south"}-${x < width / 2 ? "west" : "east"}`,
      pinch: (scale) => state.zoom += Math.sign(scale - 1),
    },
    { role: "text", id: "map_status", text: `Zoom ${state.zoom}, pin ${state.pin}`, rect: fullWidth(TOP.status, 40) },
    { role: "button", id: "crash", text: "Send report", rect: fullWidth(TOP.crash, 44), tap: () => app.crash() },
  ];
}

function handlerAt(app, point, name) {
  const widgets = selfAndDescendants(app.layers().at(-1));
  return widgets.findLast((widget) => widget[name] && contains(widget.shown, point))?.[name];
}

/** Performs a swipe, or a drag and drop if `isHeld` (a long press came first). Returns whether a widget handled it. */
export function stroke(app, from, to, isHeld) {
  const handler = handlerAt(app, from, isHeld ? "drop" : "swipe");
  handler?.(isHeld ? to : { x: to.x - from.x, y: to.y - from.y });
  return handler !== undefined;
}

export function pinch(app, point, scale) {
  handlerAt(app, point, "pinch")?.(scale);
}
