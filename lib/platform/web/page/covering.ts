/**
 * The part of the snapshot script that asks the browser what is on top.
 *
 * Input: a record for each drawn element. Output: these entries in the elements' live state.
 *
 * - `covered`: the element that a tap on this control would hit instead.
 * - `behind`: the dialog, menu or page that blocks this element. `buried` is added if that is an opaque page.
 * - `ontop`: a tap reaches this element although it is outside a dialog that calls itself modal.
 *
 * Steps:
 * 1. List the layers: large elements, such as a page or a backdrop.
 * 2. Run the browser's hit test on each control on the screen, and on each other element within a layer's rectangle.
 *    Elements off the screen are never tested, so the number of tests does not grow with the length of the page.
 * 3. If the test hits something else, and a layer lies over all of the element, the element is behind that layer.
 * 4. A backdrop is empty, so name the panel that is shown on it instead.
 *
 * Example: a router keeps the previous page under the current one. A hit test on its "Menu" link returns the current
 * page, which is large and opaque, so the link is `behind` that page and `buried`.
 */
export const COVERING_FUNCTIONS = String.raw`
// A layer fills at least this share of the window. A smaller element, such as a header, can be scrolled away from.
const MIN_OPAQUE_LAYER_SHARE = 0.2;
const MIN_LAYER_SHARE = 0.5;
// An opaque layer is a page, and not a panel on a backdrop, if it has this share of the largest layer's area.
const MIN_PAGE_SHARE = 0.8;
// Each element is compared with each layer, so only this many of the last layers are used.
const MAX_LAYERS = 100;

const areaOf = (box) => box ? box.width * box.height : 0;
const encloses = (outer, inner) =>
  outer.left <= inner.left + 1 && outer.top <= inner.top + 1 && outer.right >= inner.right - 1 && outer.bottom >= inner.bottom - 1;
const takesTaps = ({ style, isInert }) => style.pointerEvents !== "none" && !isInert;
// A computed colour has an alpha only if it is translucent: "rgba(0, 0, 0, 0.4)" or "oklch(0 0 0 / 0.4)".
const isOpaque = ({ style, opacity }) => opacity === 1 && !/^rgba|\/|transparent/.test(style.backgroundColor);

function isInTopLayer(element) {
  return [":modal", ":popover-open"].some((selector) => {
    try {
      return element.matches(selector);
    } catch (_) {
      return false;
    }
  });
}
// CSS's painting order, as a list of numbers to compare: the z-index and position of each stacking context around the
// element, and then its own. "context" is the list that the element's positioned descendants start from.
function findPaintOrder(record) {
  if (record.paint) return record.paint;
  const { element, style, parent, first } = record;
  if (!parent) return record.paint = { key: [], context: [], flow: [] };
  const outer = findPaintOrder(parent);
  const isPositioned = style.position !== "static";
  const hasIndex = style.zIndex !== "auto" && (isPositioned || /flex|grid/.test(parent.style.display));
  const isContext = hasIndex || /fixed|sticky/.test(style.position) || style.opacity !== "1" || style.isolation === "isolate" ||
    [style.transform, style.filter, style.perspective, style.translate].some((value) => value && value !== "none") ||
    /layout|paint|strict|content/.test(style.contain) || /transform|opacity/.test(style.willChange);
  if (!isContext && !isPositioned) {
    return record.paint = { key: [...outer.flow, -0.5, first], context: outer.context, flow: outer.flow };
  }
  const key = isInTopLayer(element) ? [Infinity, first] : [...outer.context, hasIndex ? Number(style.zIndex) : 0, first];
  return record.paint = { key, context: isContext ? key : outer.context, flow: key };
}
function isPaintedOver(upper, lower) {
  const a = findPaintOrder(upper).key;
  const b = findPaintOrder(lower).key;
  const differs = a.findIndex((value, i) => value !== b[i]);
  return differs >= 0 && (differs >= b.length || a[differs] > b[differs]);
}

// Step 2. Sets "top" to what lies over the element's centre, or "isReached" if a tap there arrives at the element.
function runHitTest(record, records) {
  const { element, seen, live } = record;
  const hit = records.get(topAt(element.ownerDocument, seen.x + seen.width / 2, seen.y + seen.height / 2));
  if (!hit) return;
  if (contains(record, hit)) record.isReached = true;
  // A hit test on text that a host puts into a slot returns the host.
  else if (contains(hit, record)) live.underhost = (record.mayBeTapped && Boolean(hit.element.shadowRoot)) || undefined;
  // The hit test passes through an element that takes no taps, such as a toast, and may return what is under it.
  else if (takesTaps(record) || isPaintedOver(hit, record)) record.top = hit;
}

// Step 4. Of the elements with text or controls that are shown on the layer, finds the outermost box around the most.
function findFront(layer, blocked, all) {
  const counts = new Map();
  for (const record of all) {
    if (!record.seen || record.top || record.live.hidden || !(record.mayBeTapped || record.hasText) || record === layer) continue;
    if (!overlap(record.seen, layer.seen) || !(contains(layer, record) || isPaintedOver(record, layer))) continue;
    let panel;
    for (let up = record; !contains(up, blocked); up = up.parent) if (up.seen && !up.live.hidden) panel = up;
    if (panel) counts.set(panel, (counts.get(panel) || 0) + 1);
  }
  const front = [...counts.keys()].reduce((a, b) => counts.get(b) > (counts.get(a) || 0) ? b : a, layer);
  return all.slice(front.first, front.last + 1).find(({ live }) => live.modal && !live.hidden) || front;
}

function noteCovering(records, order, windowArea) {
  const all = [...records.values()];
  const layers = all.filter((record) => {
    if (record.live.hidden || areaOf(record.seen) < windowArea * MIN_OPAQUE_LAYER_SHARE) return false;
    return isOpaque(record) || (takesTaps(record) && areaOf(record.seen) >= windowArea * MIN_LAYER_SHARE);
  }).slice(-MAX_LAYERS).sort((a, b) => areaOf(b.seen) - areaOf(a.seen));
  const modals = all.filter(({ live }) => live.modal && !live.hidden).slice(-MAX_LAYERS);
  for (const record of all) {
    const { live, seen, parent } = record;
    if (live.hidden) continue;
    if (!seen) {
      // What is scrolled out of view on a blocked page is blocked too.
      if (parent) record.layers = parent.layers;
      continue;
    }
    const around = layers.filter((layer) => encloses(layer.seen, seen) && !contains(layer, record) && !contains(record, layer));
    const isOutsideModal = modals.some((modal) => !contains(modal, record));
    if (record.mayBeTapped || around.length > 0 || isOutsideModal) runHitTest(record, records);
    const { top } = record;
    if (record.isReached && isOutsideModal) live.ontop = true;
    if (top && record.mayBeTapped) live.covered = order.get(top.element);
    if (top) record.layers = around.filter((layer) => contains(layer, top) || isPaintedOver(layer, record));
  }
  // A page's content lies over its own background, and may lie over a decorative text. That does not make it a dialog.
  const blocking = new Set(all.flatMap(({ layers = [], mayBeTapped, hasText }) =>
    layers.filter((layer) => mayBeTapped || (hasText && layer.style.backgroundColor !== "rgba(0, 0, 0, 0)"))));
  for (const record of all) {
    const largest = (record.layers || []).find((layer) => blocking.has(layer));
    if (!largest) continue;
    const minPageArea = Math.max(windowArea * MIN_LAYER_SHARE, areaOf(largest.seen) * MIN_PAGE_SHARE);
    const page = record.layers.find((layer) => isOpaque(layer) && areaOf(layer.seen) >= minPageArea);
    if (page) record.live.buried = true;
    else if (!largest.front) largest.front = findFront(largest, record, all);
    record.live.behind = order.get((page || largest.front).element);
  }
}
`;
