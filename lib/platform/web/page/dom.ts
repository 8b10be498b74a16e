/**
 * The part of the snapshot script that walks the page as it is drawn: through shadow roots and slots if `goesInside` is
 * true.
 */
export const DOM_FUNCTIONS = String.raw`
const CONTROL = "a[href],button,input,select,textarea,summary,[role],[onclick],[tabindex]";
// A component that imitates slots overrides these properties to hide its own markup, which a find still sees.
const [childNodesOf, parentNodeOf] = ["childNodes", "parentNode"].map((name) => {
  const { get } = Object.getOwnPropertyDescriptor(Node.prototype, name) || {};
  return (node) => get ? get.call(node) : node[name];
});
const shadowOf = (element) => goesInside ? element.shadowRoot : null;
const styleOf = (element) => element.ownerDocument.defaultView.getComputedStyle(element);

function drawnChildren(element) {
  const assigned = goesInside && element.localName === "slot" && element.assignedNodes ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...childNodesOf(shadowOf(element) || element)];
}
function isDrawnIn(node, ancestor) {
  while (node && node !== ancestor) node = node.assignedSlot || parentNodeOf(node) || node.host;
  return node === ancestor;
}
function boxOf(node) {
  if (node.nodeType !== 1) {
    const range = node.ownerDocument.createRange();
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  }
  if (styleOf(node).display !== "contents") return node.getBoundingClientRect();
  return drawnChildren(node).map(boxOf).filter(({ width }) => width > 0).reduce((a, b) => {
    if (a.width === 0) return b;
    const x = Math.min(a.x, b.x);
    const y = Math.min(a.y, b.y);
    return new DOMRect(x, y, Math.max(a.right, b.right) - x, Math.max(a.bottom, b.bottom) - y);
  }, new DOMRect());
}
function topAt(root, x, y) {
  const top = root.elementFromPoint(x, y);
  const inner = top && shadowOf(top) && top.shadowRoot !== root && topAt(top.shadowRoot, x, y);
  return inner || top;
}
// The part of a box that lies inside another, or undefined if there is none.
function overlap(a, b) {
  const x = Math.max(a.left, b.left);
  const y = Math.max(a.top, b.top);
  const width = Math.min(a.right, b.right) - x;
  const height = Math.min(a.bottom, b.bottom) - y;
  return width > 0 && height > 0 ? new DOMRect(x, y, width, height) : undefined;
}
// These take the records that "measure" makes, which are numbered in drawing order.
const contains = (outer, inner) => outer.first <= inner.first && inner.first <= outer.last;
const isShown = ({ live, box }) => !live.hidden && box.width > 1 && box.height > 1;
`;
