// A person sees one control where a toolkit writes several nodes: one that takes the touch, one with the label, one
// with the role or the state.
import { type Facts, fieldOf, labelOf, type UiElement } from "../core/element.ts";
import { centreOf, holds } from "../core/geometry.ts";
import { volatileSign } from "../core/naming.ts";
import { isButton, isImage, isObviousControl } from "../platform/roles.ts";
import { ROW_SIZE } from "./rows.ts";
import { perScreen, type Screen, subtreeOf } from "./screen.ts";

/** Its facts are gathered from its parts. */
export interface Control extends Facts {
  /** The nodes that share its line and its ref, in document order. The first holds the others. */
  parts: UiElement[];
  /** The part that takes the touch. The control's ref and locator lead to it. */
  target: UiElement;
  /** The part that shows its label. */
  title?: UiElement;
}

/** A button's line takes all of its texts, up to this many. With more it is a card, and takes its title alone. */
const BUTTON_TEXTS = 3;
/** A touchable area that holds controls and takes this share of the screen's height is a page, and has no title. */
const PAGE_SHARE = 0.5;

const labelsOf = ({ fields }: Facts) => fields.filter(({ kind }) => kind === "label").map(({ value }) => value);

/** What a control's outer node holds, down to the controls inside it. */
interface Contents {
  controls: Control[];
  texts: UiElement[];
  marker?: UiElement;
}

/** Undefined for a page or a list, whose contents are not its own. */
function contentsOf(screen: Screen, outer: UiElement, known: (Control | undefined)[]): Contents | undefined {
  if (outer.scrollable || outer.region || outer.lastNode - outer.node > ROW_SIZE) return undefined;
  const contents: Contents = { controls: [], texts: [] };
  for (let node = outer.node + 1; node <= outer.lastNode; node++) {
    const element = screen.all[node];
    if (element.actionable) node = element.lastNode;
    if (element.visible !== outer.visible) continue;
    if (element.scrollable || element.region) return undefined;
    if (element.actionable) contents.controls.push(known[element.node]!);
    else if (labelOf(element)?.trim()) contents.texts.push(element);
    else if (element.parent === outer && screen.platform.controls?.isRoleMarker?.(element)) contents.marker = element;
  }
  const isTall = outer.rect && screen.viewport && outer.rect.height > screen.viewport.height * PAGE_SHARE;
  return isTall && (contents.controls.length > 1 || contents.texts.length > BUTTON_TEXTS) ? undefined : contents;
}

/** True when one label holds all the others, as "Theme, Dark" holds "Theme" and "Dark". */
function saysOneThing(elements: UiElement[]): boolean {
  const labels = elements.flatMap((element) => labelOf(element) ?? []);
  return labels.length === 0 || labels.some((whole) => labels.every((label) => whole.includes(label)));
}

/** The inner controls that are one with the outer node, and the node that then takes the touch. */
function join(screen: Screen, outer: UiElement, inner: Control[]): { joined: Control[]; target: UiElement } {
  const rules = screen.platform.controls;
  if (!rules || inner.length === 0) return { joined: [], target: outer };
  const shown = subtreeOf(screen, outer).filter(({ visible }) => visible === outer.visible);
  const isAlone = inner.length === 1 && saysOneThing(shown) &&
    shown.every((each) => each === outer || !each.actionable || inner[0].parts.includes(each));
  const touches = inner.map(({ parts }) => rules.join(outer, parts[0], isAlone));
  const joined = inner.filter((_, i) => touches[i]);
  const labels = new Set(
    joined.flatMap(({ parts }) => parts.flatMap((part) => part.actionable && labelOf(part) || [])),
  );
  const areSeveral = labels.size > 1 || joined.filter(({ checked }) => checked !== undefined).length > 1;
  return areSeveral
    ? { joined: [], target: outer }
    : { joined, target: inner[touches.indexOf("inner")]?.target ?? outer };
}

/** The first text with a word in it, since an avatar's initial, an icon or a date may come before the title. */
function titleAmong(texts: UiElement[]): UiElement | undefined {
  const isWordy = (label: string) => /\p{L}.*\p{L}/su.test(label) && !/time|date/.test(volatileSign(label) ?? "");
  return texts.find((text) => !isImage(text) && isWordy(labelOf(text)!)) ?? texts.find((text) => !isImage(text)) ??
    texts[0];
}

/** The texts that only repeat the control's label, whole or, if they all do, piece by piece. */
function repeatsOf(labels: string[], texts: UiElement[]): UiElement[] {
  const isPiece = (text: UiElement) => labels.some((label) => label.includes(labelOf(text)!));
  if (texts.every((text) => isPiece(text) && !fieldOf(text, "id"))) return texts;
  return texts.filter((text) => labelsOf(text).some((label) => labels.includes(label)));
}

/** The most telling type among the nodes: that of the one with the state, the target, or the innermost. */
function roleOf(nodes: Facts[], target: UiElement): string {
  const candidates = [...nodes.filter(({ checked }) => checked !== undefined).reverse(), target, ...nodes.toReversed()];
  return candidates.find((each) => isObviousControl(each) && (target.editable || !each.editable))?.role ?? target.role;
}

function controlFrom(parts: UiElement[], target: UiElement, role: string, title?: UiElement): Control {
  const { editable, secretAttr, scrollable, region, flaggedHidden } = target;
  const checked = target.checked ?? parts.find((part) => part.checked !== undefined)?.checked;
  return {
    parts,
    target,
    title,
    role,
    fields: parts.length === 1 ? target.fields : parts.flatMap(({ fields }) => fields),
    rect: parts[0].rect,
    flaggedHidden,
    actionable: true,
    editable,
    // A field that another node takes the touch for is only a display.
    enabled: parts.every((part) => part.enabled || !part.actionable || (part.editable && part !== target)),
    checked,
    selected: parts.some(({ selected }) => selected),
    focused: parts.some(({ focused }) => focused),
    scrollable,
    secretAttr,
    region,
  };
}

function gather(screen: Screen, outer: UiElement, known: (Control | undefined)[]): Control {
  const contents = outer.children.length > 0 ? contentsOf(screen, outer, known) : undefined;
  if (!contents) return controlFrom([outer], outer, outer.role, labelOf(outer) ? outer : undefined);
  const { controls, texts, marker } = contents;
  const { joined, target } = join(screen, outer, controls);
  const others = controls.filter((control) => !joined.includes(control));
  const nodes = [outer, ...joined.flatMap(({ parts }) => parts)];
  const role = marker?.role ?? roleOf([outer, ...joined], target);
  const title = [target, ...nodes].find(labelOf) ?? titleAmong(texts);
  const takesAll = isButton({ role }) && others.length === 0 && texts.length <= BUTTON_TEXTS;
  const labels = takesAll ? texts : repeatsOf([...nodes, ...title ? [title] : []].flatMap(labelsOf), texts);
  const parts = [...nodes, ...labels, ...marker ? [marker] : []].sort((a, b) => a.node - b.node);
  // A tap lands in the middle, where a row may have a button of its own.
  const isTaken = (part: UiElement) => others.some(({ rect }) => rect && part.rect && holds(rect, centreOf(part.rect)));
  const isTitleSafer = title && !title.actionable && !target.editable && isTaken(target) && !isTaken(title);
  return controlFrom(parts, isTitleSafer ? title : target, role, title);
}

/** By `node`, the control of which each element is a part. Inner controls come first, so that outer ones can join them. */
const controlsByNode = perScreen((screen) => {
  const known = new Array<Control | undefined>(screen.all.length);
  for (const outer of screen.elements.toReversed()) {
    if (!outer.actionable) continue;
    const control = gather(screen, outer, known);
    for (const { node } of control.parts) known[node] = control;
  }
  return known;
});

/** The control of which the element is a part. */
export function controlOf(screen: Screen, { node }: UiElement): Control | undefined {
  return controlsByNode(screen)[node];
}

/** The node that stands for the element: its control's target, or itself. */
export function targetOf(screen: Screen, element: UiElement): UiElement {
  return controlOf(screen, element)?.target ?? element;
}

/** The elements, with the control's target in place of several parts of one control. */
export function onePerControl(screen: Screen, elements: UiElement[]): UiElement[] {
  const byTarget = Map.groupBy(elements, (element) => targetOf(screen, element));
  return [...byTarget].map(([target, parts]) => parts.length > 1 ? target : parts[0]);
}

/** The nodes that share the element's line and ref, the outermost first. */
export function partsOf(screen: Screen, element: UiElement): UiElement[] {
  return controlOf(screen, element)?.parts ?? [element];
}

/** The control that the element is a part of, or else lies in. */
export function controlAround(screen: Screen, element: UiElement): Control | undefined {
  let up: UiElement | undefined = element;
  while (up && !up.actionable && up.lastNode - up.node <= ROW_SIZE) up = up.parent;
  return controlOf(screen, element) ?? (up?.actionable ? controlOf(screen, up) : undefined);
}

/** What a person would say of the element: its control's facts, or its own. A text in a disabled control is disabled. */
export function factsOf(screen: Screen, element: UiElement): Facts {
  return controlOf(screen, element) ??
    (element.enabled && controlAround(screen, element)?.enabled === false ? { ...element, enabled: false } : element);
}
