/**
 * The part of the snapshot script that reads what a control is called, and which element a person taps to use it. It
 * adds these entries to the elements' live state.
 *
 * - `name` and `namedby`: the text and the index of a field's label.
 * - `standin`: on a native input that cannot be tapped itself, the index of the label or wrapper that is drawn for it.
 *   That element gets `standsfor`, with the input's type, and `tapx` if it holds a link that a tap must avoid.
 * - `underhandle`: the input has no stand-in, but what lies over it is only its own decoration.
 * - `picker`: a web component that opens a list of its own options.
 *
 * Example: in `<span><input type="checkbox"><div class="knob"></div></span>` the knob lies over the input. The span is
 * small and holds no other control, so it is the input's stand-in.
 */
export const CONTROL_FUNCTIONS = String.raw`
// The largest drawing of a switch or a checkbox, in CSS pixels.
const MAX_HANDLE = { width: 160, height: 80 };
// A label or a wrapper with more descendants is a part of the page.
const MAX_WRAPPER_NODES = 60;
// How far inside the end of a label to tap, in CSS pixels.
const EDGE_INSET = 5;
const MAX_NAME_LENGTH = 200;
const OWN_CONTROL = "a[href],button,input:not([type=hidden]),select,textarea,summary,[onclick],[role=button],[role=link],[role=slider]";
const NAMED = "input,select,textarea,[role],[contenteditable]";

const isHandleSized = ({ box }) => box.width <= MAX_HANDLE.width && box.height <= MAX_HANDLE.height;

// The text of a label, without the content of any field inside it.
function readLabel(label, records) {
  let text = "";
  const visit = (node) => {
    if (node.nodeType === 3) text += node.data;
    if (node.nodeType !== 1 || text.length > MAX_NAME_LENGTH * 10 || node.matches("select,textarea,script,style,svg")) return;
    const record = records.get(node);
    if (node !== label && record && record.style.display === "none") return;
    const gap = record && /^(inline|contents)$/.test(record.style.display) ? "" : " ";
    text += gap;
    drawnChildren(node).forEach(visit);
    text += gap;
  };
  visit(label);
  return text.replace(/\s+/g, " ").trim();
}
function noteName({ element, live }, labels, records, order) {
  const ids = (element.getAttribute("aria-labelledby") || "").split(/\s+/).filter(Boolean);
  const named = ids.map((id) => element.getRootNode().getElementById(id)).filter(Boolean);
  const sources = (named.length > 0 ? named : labels.map((label) => label.element))
    .map((source) => ({ source, text: readLabel(source, records) })).filter(({ text }) => text);
  if (sources.length === 0) return;
  live.name = sources.map(({ text }) => text).join(" ").slice(0, MAX_NAME_LENGTH);
  live.namedby = order.get(sources[0].source);
}

// True if a tap on the wrapper can mean only the input.
function holdsOnly(wrapper, input, all) {
  return isShown(wrapper) && wrapper.last - wrapper.first <= MAX_WRAPPER_NODES &&
    all.slice(wrapper.first + 1, wrapper.last + 1).every((each) => each === input || each.live.hidden || !each.element.matches(OWN_CONTROL));
}
// True if only plain elements lie between a part and the wrapper that holds it.
function isPlainPart(part, wrapper) {
  if (!contains(wrapper, part)) return false;
  while (part !== wrapper && !part.element.matches(OWN_CONTROL)) part = part.parent;
  return part === wrapper;
}
// A tap on the centre of "I accept the [terms]" would follow the link, so this finds a point near one end of the label.
// The result is an offset from the point that WebDriver takes for the centre: that of the first line's visible part.
function findPointBesideLinks(label, input, records) {
  const [first] = label.element.getClientRects();
  const { ownerDocument } = label.element;
  const line = first && overlap(first, new DOMRect(0, 0, ownerDocument.defaultView.innerWidth, ownerDocument.defaultView.innerHeight));
  if (!line) return undefined;
  const reach = Math.max(0, Math.floor(line.width / 2) - EDGE_INSET);
  return [-reach, reach].find((x) => {
    const hit = records.get(topAt(ownerDocument, line.x + line.width / 2 + x, line.y + line.height / 2));
    return hit && (hit === input || isPlainPart(hit, label));
  });
}
function findToggleStandIn(input, labels, all) {
  const { parent, top, style } = input;
  const wrapping = labels.find((label) => contains(label, input) && isShown(label));
  const isUnusable = !isShown(input) || !takesTaps(input) || /^rect\(0px,? 0px,? 0px/.test(style.clip);
  if (wrapping && (isUnusable || style.opacity === "0")) return wrapping;
  const wrappers = [parent, parent.parent].filter((each) => each && isHandleSized(each) && holdsOnly(each, input, all));
  const wrapper = wrappers.find((each) => top ? contains(each, top) : isUnusable && each.live.pointer);
  const isUnderOwnPart = top && (wrapper || labels.some((label) => contains(label, top)));
  if (!isUnusable && !isUnderOwnPart) return undefined;
  const plain = labels.filter((label) => holdsOnly(label, input, all));
  return plain.find((label) => label.element.textContent.trim()) || wrapper || plain[0] || labels.find(isShown);
}
function noteStandIn(input, labels, all, records, order) {
  const { element, live, parent, top } = input;
  const isToggle = /^(checkbox|radio)$/.test(element.type);
  const isReplaced = input.style.display === "none" && (parent.live.pointer || parent.element.localName === "a");
  const standIn = isToggle ? findToggleStandIn(input, labels, all) : isReplaced && holdsOnly(parent, input, all) && parent;
  if (!standIn) {
    if (isToggle && top && isHandleSized(top) && isPlainPart(top, parent)) {
      live.underhandle = true;
      live.covered = undefined;
    }
    return;
  }
  live.hidden = true;
  // A control that reports its own state may never update the hidden input inside it.
  if (isToggle && parent.element.closest("[aria-checked]")) return;
  if (standIn.seen && !standIn.top && !holdsOnly(standIn, input, all)) {
    standIn.live.tapx = findPointBesideLinks(standIn, input, records);
    if (standIn.live.tapx === undefined) return;
  }
  if (isToggle) standIn.live.checked = element.checked;
  // A component that reports its own state needs nothing more from the input in its shadow root.
  const { host } = element.getRootNode();
  if (host && host.hasAttribute("aria-checked")) return;
  live.standin = order.get(standIn.element);
  standIn.live.standsfor = element.localName === "select" ? "select" : element.type;
}

// A select that is a web component has a value, a part that opens a popup, and children with values of their own.
function notePicker({ element, live }) {
  if (!("value" in element) || !element.shadowRoot) return;
  const opener = element.shadowRoot.querySelector("[aria-haspopup]");
  if (!opener || opener.localName === "input") return;
  const options = [...element.querySelectorAll("*")].filter((each) => "value" in each && each.textContent.trim());
  if (options.length === 0) return;
  const values = [].concat(element.value);
  live.picker = true;
  live.value = options.filter(({ value }) => values.includes(value)).map(({ textContent }) => textContent.trim()).join(", ");
}

function noteControls(records, order) {
  const all = [...records.values()];
  // Reading "labels" of each input would search the whole page each time.
  const labelsOf = new Map();
  for (const label of all) {
    const control = label.element.localName === "label" && label.element.control;
    if (!control) continue;
    label.live.labels = order.get(control);
    labelsOf.set(control, [...labelsOf.get(control) || [], label]);
  }
  for (const record of all) {
    const { element } = record;
    const labels = labelsOf.get(element) || [];
    if (element.matches(NAMED)) noteName(record, labels, records, order);
    if (element.matches("input[type=checkbox],input[type=radio],input[type=range],select")) noteStandIn(record, labels, all, records, order);
    else if (element.localName.includes("-")) notePicker(record);
  }
}
`;
