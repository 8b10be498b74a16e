import { CONTROL_FUNCTIONS } from "./page/controls.ts";
import { COVERING_FUNCTIONS } from "./page/covering.ts";
import { DOM_FUNCTIONS } from "./page/dom.ts";

/**
 * Runs in the page and returns it as XML, because the driver's own source has no typed values, checked states or
 * geometry. The script does not change the page, and replaces each password with bullets.
 *
 * 1. `number` gives each element an index, by which other elements refer to it.
 * 2. `measure` reads what only the browser knows: position, visibility and value.
 * 3. `noteCovering` asks which element is on top, and `noteControls` ties inputs to their labels and handles.
 * 4. `writeElement` writes the markup, with that state in `mcp:` attributes.
 *
 * Example: a checked box becomes `<input type="checkbox" mcp:box="8,8,13,13" mcp:checked="true"></input>`.
 *
 * When its argument is `true`, the script also writes each open shadow root as a `template` in its host, and each
 * frame's page inside that frame. It cannot read a frame of another origin. The result is then a list of pieces of
 * text, with a pair in place of each such frame: the frame's element, and as much of its page as could be read.
 */
export const SNAPSHOT_SCRIPT = String.raw`
const [goesInside] = arguments;
${DOM_FUNCTIONS}${COVERING_FUNCTIONS}${CONTROL_FUNCTIONS}
const escape = (text) => text.replace(/[&<>"\n\r\t]/g, (c) => "&#" + c.charCodeAt(0) + ";");
const isFrame = (element) => element.localName === "iframe" || element.localName === "frame";
// To reveal a password, a web component changes the type of its inner input, while the host keeps type=password.
const isPassword = (element) => [element, element.getRootNode().host].some((each) =>
  each && each.matches("[type=password],input[autocomplete*=-password]"));

function noteValue(element, live) {
  if (element.matches("input[type=checkbox],input[type=radio]")) live.checked = element.checked;
  else if (element.localName === "select") live.value = [...element.selectedOptions].map(({ text }) => text).join(", ");
  else if (element.matches("input,textarea")) {
    live.value = isPassword(element) ? "\u2022".repeat(element.value.length) : element.value;
    if (isPassword(element) && element.type === "text") live.secret = true;
  }
  if (element.selected === true) live.selected = true;
  if (element.matches(":disabled")) live.disabled = true;
}

function snapshot(document) {
  const { documentElement: root, body, defaultView: window } = document;
  // Each element's index in the output, not counting the templates that we add or the pages of frames.
  const order = new Map();
  // What "measure" found out about each drawn element, in drawing order. Only a record's "live" part is written out.
  const records = new Map();
  const viewport = new DOMRect(0, 0, window.innerWidth, window.innerHeight);
  const out = [""];
  const write = (text) => out[out.length - 1] += text;
  let focused = document.activeElement;
  while (focused && shadowOf(focused) && focused.shadowRoot.activeElement) focused = focused.shadowRoot.activeElement;

  function number(element) {
    order.set(element, order.size);
    for (const parent of [shadowOf(element), element]) {
      for (const child of parent ? childNodesOf(parent) : []) if (child.nodeType === 1) number(child);
    }
  }
  function measure(element, clip, positionedClip, parent) {
    const style = styleOf(element);
    const box = boxOf(element);
    const live = { box: [box.x, box.y, box.width, box.height].map(Math.round).join() };
    const opacity = Number(style.opacity) * (parent ? parent.opacity : 1);
    const isInert = element.hasAttribute("inert") || Boolean(parent && parent.isInert);
    const record = { element, parent, style, box, live, opacity, isInert, first: records.size };
    records.set(element, record);
    if (style.position === "fixed") clip = null;
    else if (style.position === "absolute") clip = positionedClip;
    const clipped = clip &&
      (box.bottom <= clip.top || box.top >= clip.bottom || box.right <= clip.left || box.left >= clip.right);
    const shown = style.display === "contents" ? box.width > 0 : element.checkVisibility ? element.checkVisibility() : element.getClientRects().length > 0;
    const isDecoy = style.opacity === "0" && element.matches("input[aria-hidden=true]");
    // A transparent element that takes taps may be a real input over its drawing, or a button that appears on hover.
    const isFadedOut = opacity === 0 && !takesTaps(record);
    if (!shown || isDecoy || isFadedOut || style.visibility !== "visible") live.hidden = true;
    else if (clipped) live.clipped = true;
    const inWindow = !live.hidden && !clipped && overlap(box, viewport);
    record.seen = inWindow && clip ? overlap(inWindow, clip) : inWindow;
    noteValue(element, live);
    if (element === focused && element !== body && !isFrame(element)) live.focused = true;
    if (style.cursor === "pointer" && !(parent && parent.style.cursor === "pointer")) live.pointer = true;
    if (!element.hasAttribute("onclick") && element.onclick && element !== body && element !== root) live.handler = true;
    // The body's overflow belongs to the page, unless the root has one of its own.
    const isPage = element === root || (element === body && styleOf(root).overflow === "visible");
    const overflows = element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
    if (overflows && (element === root || (!isPage && /auto|scroll/.test(style.overflow)))) live.scrollable = true;
    if (element.matches("[aria-modal=true]") && style.pointerEvents !== "none") live.modal = true;
    try {
      if (element.localName === "dialog" && element.matches(":modal")) live.modal = true;
    } catch (_) {}
    if (goesInside && element.localName === "slot" && style.display === "contents") live.boxless = true;
    record.mayBeTapped = record.seen &&
      (live.pointer || live.handler || element.matches(CONTROL) || (element.getRootNode() !== document && element.querySelector("slot")));
    if (element.localName === "a" && !live.hidden) live.text = (element.innerText || "").replace(/\u00a0/g, " ").trim();
    if (isFrame(element)) {
      const x = box.x + element.clientLeft + parseFloat(style.paddingLeft);
      live.origin = [x, box.y + element.clientTop + parseFloat(style.paddingTop)].map(Math.round).join();
    }
    const inner = !isPage && style.overflow !== "visible" && !/^(inline|contents)$/.test(style.display) ? box : clip;
    for (const child of drawnChildren(element)) {
      if (child.nodeType === 1) measure(child, inner, style.position === "static" ? positionedClip : inner, record);
      else if (record.seen && child.nodeType === 3 && child.data.trim()) record.hasText = true;
    }
    record.last = records.size - 1;
  }
  function writeChildren(parent) {
    const isCode = parent.localName === "script" || parent.localName === "style";
    for (const child of childNodesOf(parent)) {
      if (child.nodeType === 1) writeElement(child);
      else if (child.nodeType === 3) write(escape(isCode ? child.data.slice(0, 400) : child.data) + "<!---->");
    }
  }
  function writeFrame(frame, { hidden }) {
    const page = frame.contentDocument;
    const parts = page && page.documentElement ? snapshot(page) : undefined;
    const text = (parts || []).map((part) => typeof part === "string" ? part : part[1]).join("");
    const isSeen = !hidden && frame.clientWidth > 1 && frame.clientHeight > 1;
    if (isSeen && (!parts || parts.length > 1)) out.push([frame, text], "");
    else write(text);
  }
  function writeElement(element) {
    // A host's child that is in no slot is not drawn, and so was not measured.
    const { live } = records.get(element) || { live: { box: "0,0,0,0", hidden: true } };
    if (element.shadowRoot) live.shadow = true;
    if (shadowOf(element)) {
      const text = [...childNodesOf(element)].find(({ nodeType, assignedSlot }) => nodeType === 3 && assignedSlot);
      if (text) live.textslot = order.get(text.assignedSlot);
    }
    if (goesInside && element.assignedSlot) live.slot = order.get(element.assignedSlot);
    write("<" + element.localName);
    for (const { name, value } of element.attributes) {
      if (/[\s"'<>\/=]|^mcp:/.test(name)) continue;
      write(" " + name + '="' + escape(name === "value" && isPassword(element) ? "\u2022".repeat(value.length) : value) + '"');
    }
    for (const name in live) if (live[name] !== undefined) write(" mcp:" + name + '="' + escape(String(live[name])) + '"');
    write(">");
    if (shadowOf(element)) {
      write('<template mcp:shadowroot="true">');
      writeChildren(element.shadowRoot);
      write("</template>");
    }
    if (goesInside && isFrame(element)) writeFrame(element, live);
    writeChildren(element);
    write("</" + element.localName + ">");
  }

  number(root);
  measure(root, null, null);
  noteCovering(records, order, areaOf(viewport));
  noteControls(records, order);
  const page = records.get(root).live;
  page.viewport = window.innerWidth + "," + window.innerHeight;
  if (window.parent !== window) page.framed = true;
  // Opening a window consumes the user activation of the last click, so this shows that a window may have opened.
  const { hasBeenActive = true, isActive = false } = window.navigator.userActivation || {};
  if (hasBeenActive && !isActive) page.clickspent = true;
  writeElement(root);
  return out;
}
const parts = snapshot(document);
return parts.length === 1 ? parts[0] : parts;
`;
