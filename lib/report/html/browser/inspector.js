// @ts-check
/// <reference lib="dom" />
// The element inspector. It shows the locators of the element under the pointer, and a click keeps that element
// selected. Its list of elements does the same for the keyboard. An inspector is built when its entry is first opened.

/** @import { InspectedElement, Inspection } from "../screens/inspector.ts" */

const HINT = "Point at an element of this build to see its locators. Click to keep it selected.";

/**
 * Strings become text nodes, so nothing from the app's screen is ever parsed as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function create(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @param {InspectedElement["locators"][number]} locator */
function renderLocator({ text, tier, reason }) {
  const button = create("button", "", "Copy");
  button.dataset.copy = text;
  return create("div", "locator", create("code", "", text), button, create("span", "faint", `${tier}: ${reason}`));
}

/**
 * Returns the index of the smallest element at the point, or -1. Of two equal elements, the later is drawn on top.
 * @param {InspectedElement[]} elements
 * @param {DOMPoint} point
 */
function findElementAt(elements, { x, y }) {
  let found = -1;
  let smallest = Infinity;
  for (const [i, { rect, isCovered }] of elements.entries()) {
    const isInside = x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
    if (!isInside || isCovered || rect.width * rect.height > smallest) continue;
    found = i;
    smallest = rect.width * rect.height;
  }
  return found;
}

/**
 * Returns the index of the element that has a box around it, or -1.
 * @param {InspectedElement[]} elements
 * @param {Element} image
 */
function findBoxed(elements, image) {
  const node = image.querySelector(".box")?.getAttribute("data-node");
  return elements.findIndex((element) => String(element.node) === node);
}

/** @param {Element} figure */
function addInspector(figure) {
  const data = document.getElementById(figure.getAttribute("data-inspection") ?? "");
  /** @type {Inspection} */
  const { elements, note = "" } = JSON.parse(data?.textContent ?? "");
  const image = /** @type {SVGSVGElement} */ (figure.querySelector("svg"));
  const outline = image.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "rect"));
  outline.classList.add("inspected");
  figure.classList.add("inspectable");

  const list = create("select", "", new Option("Choose an element", "-1"));
  list.append(...elements.map(({ name }, i) => new Option(name, String(i))));
  list.ariaLabel = "Element to inspect";
  const details = create("div", "");
  details.ariaLive = "polite";
  const hint = create("p", "faint", `${HINT} ${note}`);
  const panel = create("div", "inspector", create("h5", "", "Inspector"), list, details, hint);
  figure.parentElement?.querySelector(".beside")?.prepend(panel);

  const boxed = findBoxed(elements, image);
  let selected = boxed;
  /** @type {number | undefined} */
  let shown;
  /** @param {number} index */
  function show(index) {
    if (index === shown) return;
    shown = index;
    list.value = String(index);
    const element = elements[index];
    const rect = element && index !== boxed ? element.rect : { width: 0, height: 0 };
    for (const [name, value] of Object.entries(rect)) outline.setAttribute(name, String(value));
    details.replaceChildren(...element?.locators.map(renderLocator) ?? []);
    if (element?.locators.length === 0) details.append(create("p", "", "No locator is proven for this element."));
  }

  /** @param {MouseEvent} event */
  const findPointed = ({ clientX, clientY }) =>
    findElementAt(elements, new DOMPoint(clientX, clientY).matrixTransform(image.getScreenCTM()?.inverse()));
  image.addEventListener("pointermove", (event) => show(findPointed(event)));
  image.addEventListener("pointerleave", () => show(selected));
  image.addEventListener("click", (event) => show(selected = findPointed(event)));
  list.addEventListener("change", () => show(selected = Number(list.value)));
  show(selected);
}

/** @param {ParentNode} root */
function addInspectors(root) {
  for (const figure of root.querySelectorAll("[data-inspection]:not(.inspectable)")) {
    if (!figure.closest("details:not([open])")) addInspector(figure);
  }
}

// A toggle event does not bubble, so it is caught on its way down.
document.addEventListener("toggle", ({ target }) => target instanceof Element && addInspectors(target), true);
addInspectors(document);
