// Scripts that run in the web page, through Execute Script.

/** Scrolls the scrollable element that fills an area, or the page if there is none. */
export const SCROLL_SCRIPT = `
const [area, delta] = arguments;
const isTheBox = (element) => {
  const style = getComputedStyle(element);
  const box = element.getBoundingClientRect();
  const canMove = delta.y !== 0
    ? /auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 1
    : /auto|scroll/.test(style.overflowX) && element.scrollWidth > element.clientWidth + 1;
  const scrollsThePage = element === document.body && getComputedStyle(document.documentElement).overflow === "visible";
  return canMove && !scrollsThePage && box.width >= area.width - 20 && box.height >= area.height - 20;
};
let box = document.elementFromPoint(area.x + area.width / 2, area.y + area.height / 2);
while (box && box !== document.documentElement && !isTheBox(box)) box = box.parentElement;
(box && box !== document.documentElement ? box : window).scrollBy({ left: delta.x, top: delta.y, behavior: "instant" });
`;

/** Scrolls an element, or its page if it is the root, by a share of its own size. */
export const SCROLL_ELEMENT_SCRIPT = `
const [element, percent] = arguments;
const isPage = element === document.documentElement;
const [width, height] = isPage ? [innerWidth, innerHeight] : [element.clientWidth, element.clientHeight];
(isPage ? window : element).scrollBy({ left: width * percent.x / 100, top: height * percent.y / 100, behavior: "instant" });
`;

/** Returns the index of each frame from the top page to the current one. A frame in a shadow root has the index -1. */
export const FRAME_PATH_SCRIPT = `
const path = [];
for (let frame = window; frame !== frame.parent; frame = frame.parent) {
  let place = frame.parent.length - 1;
  while (place >= 0 && frame.parent[place] !== frame) place--;
  path.unshift(place);
}
return path;
`;

/** Returns the element of the frame with such an index. A driver's own frame numbers may follow another order. */
export const FRAME_AT_SCRIPT = `
return [...document.querySelectorAll("iframe,frame")].find((frame) => frame.contentWindow === window[arguments[0]]);
`;

/**
 * Sets a select or an input as its picker would, and fires the `input` and `change` events. Returns `{ shown }` with
 * the value that the control should now show, or `{ refused }` with the reason why nothing was changed.
 */
export const PICK_SCRIPT = String.raw`
const [control, text] = arguments;
if (control.matches(":disabled") || (control.readOnly && !/^(range|color)$/.test(control.type))) return { refused: "locked" };
let shown;
if (control.localName === "select") {
  const options = [...control.options].filter((option) => !option.matches(":disabled") && !option.hidden);
  const plain = (words) => words.replace(/\s+/g, " ").trim().toLowerCase();
  const named = (name) =>
    options.find((option) => option.text === name) || options.find((option) => option.value === name) ||
    options.find((option) => plain(option.text) === plain(name));
  const chosen = named(text) || !control.multiple ? [named(text)] : text.split(",").filter(plain).map((name) => named(name.trim()));
  if (chosen.includes(undefined)) return { refused: "no_option", options: options.map((option) => option.text) };
  if (control.multiple) for (const option of control.options) option.selected = chosen.includes(option);
  else chosen[0].selected = true;
  shown = [...control.selectedOptions].map((option) => option.text).join(", ");
} else {
  // Trying the text on a copy of the input shows whether the browser accepts it.
  const copy = document.createElement("input");
  for (const name of ["type", "min", "max", "step", "value"]) {
    if (control.hasAttribute(name)) copy.setAttribute(name, control.getAttribute(name));
  }
  copy.value = text.trim();
  shown = copy.value;
  const { type, min, max, step } = control;
  const isKept = type === "range"
    ? text.trim() !== "" && Number(shown) === Number(text)
    : type === "color" ? shown === text.trim().toLowerCase() : shown !== "" || text === "";
  if (!isKept) return { refused: "bad_value", type, min, max, step };
  // React overrides the element's own setter, and ignores the input event after a value was set through it.
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(control, shown);
}
control.focus({ preventScroll: true });
control.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
control.dispatchEvent(new Event("change", { bubbles: true }));
return { shown };
`;
