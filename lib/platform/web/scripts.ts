/**
 * Runs in the page and returns it as XML, because the driver's own source has no typed values, ticks or geometry.
 * What only the browser knows goes into `mcp:` attributes. It changes nothing, and no password leaves the page.
 */
export const SNAPSHOT_SCRIPT = String.raw`
const escape = (text) => text.replace(/[&<>"\n\r\t]/g, (c) => "&#" + c.charCodeAt(0) + ";");
const order = new Map();
for (const element of document.querySelectorAll("*")) order.set(element, order.size);
const CONTROL = "a[href],button,input,select,textarea,summary,[role],[onclick],[tabindex]";
const out = [];
function boxOf(element, style) {
  if (style.display !== "contents") return element.getBoundingClientRect();
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}
function visit(element, clip, positionedClip, parentCursor) {
  const style = getComputedStyle(element);
  const box = boxOf(element, style);
  const isRoot = element === document.documentElement;
  const live = { box: [box.x, box.y, box.width, box.height].map(Math.round).join() };
  if (isRoot) live.viewport = innerWidth + "," + innerHeight;
  if (style.position === "fixed") clip = null;
  else if (style.position === "absolute") clip = positionedClip;
  const clipped = clip &&
    (box.bottom <= clip.top || box.top >= clip.bottom || box.right <= clip.left || box.left >= clip.right);
  const shown = style.display === "contents" ? box.width > 0 : element.checkVisibility ? element.checkVisibility() : element.getClientRects().length > 0;
  if (!shown || style.visibility !== "visible") live.hidden = true;
  else if (clipped) live.clipped = true;
  const isPassword = element.matches("input[type=password],input[autocomplete*=-password]");
  if (element.matches("input[type=checkbox],input[type=radio]")) live.checked = element.checked;
  else if (element.localName === "label" && element.control && /checkbox|radio/.test(element.control.type)) {
    // A styled box hides its input, and is ticked through its label.
    if (element.control.getBoundingClientRect().width <= 1) live.checked = element.control.checked;
  } else if (element.localName === "select") live.value = [...element.selectedOptions].map(({ text }) => text).join(", ");
  else if (element.matches("input,textarea")) {
    live.value = isPassword ? "\u2022".repeat(element.value.length) : element.value;
  }
  if (element.selected === true) live.selected = true;
  if (element.matches(":disabled")) live.disabled = true;
  if (element === document.activeElement && element !== document.body) live.focused = true;
  if (style.cursor === "pointer" && parentCursor !== "pointer") live.pointer = true;
  // The body's overflow belongs to the page, unless the root has one of its own.
  const isPage = isRoot || (element === document.body && getComputedStyle(document.documentElement).overflow === "visible");
  const overflows = element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
  if (overflows && (isRoot || (!isPage && /auto|scroll/.test(style.overflow)))) live.scrollable = true;
  if (element.matches("[aria-modal=true]") && style.pointerEvents !== "none") live.modal = true;
  try {
    if (element.localName === "dialog" && element.matches(":modal")) live.modal = true;
  } catch (_) {}
  if (!live.hidden && !clipped && box.width > 0 && (live.pointer || element.matches(CONTROL))) {
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (top && !element.contains(top) && !top.contains(element)) live.covered = order.get(top);
  }
  if (element.localName === "a" && !live.hidden) live.text = (element.innerText || "").replace(/\u00a0/g, " ").trim();
  if (element.shadowRoot) live.shadow = true;
  out.push("<" + element.localName);
  for (const { name, value } of element.attributes) {
    if (/[\s"'<>\/=]|^mcp:/.test(name)) continue;
    out.push(" " + name + '="' + escape(isPassword && name === "value" ? "\u2022".repeat(value.length) : value) + '"');
  }
  for (const name in live) out.push(" mcp:" + name + '="' + escape(String(live[name])) + '"');
  out.push(">");
  const inner = !isPage && style.overflow !== "visible" && !/^(inline|contents)$/.test(style.display) ? box : clip;
  const isCode = element.localName === "script" || element.localName === "style";
  for (const child of element.childNodes) {
    if (child.nodeType === 1) visit(child, inner, style.position === "static" ? positionedClip : inner, style.cursor);
    else if (child.nodeType === 3) out.push(escape(isCode ? child.data.slice(0, 400) : child.data), "<!---->");
  }
  out.push("</" + element.localName + ">");
}
visit(document.documentElement, null, null, "");
return out.join("");
`;

/** Scrolls the box that fills an area, or else the page. */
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
