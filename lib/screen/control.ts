// Groups nodes into controls. A person sees one control where a toolkit writes several nodes: one that takes the touch,
// one with the label, and one with the role or the state.
//
// Input: a screen. Output: a `Control` for each actionable node, innermost first:
//
// 1. List the controls and texts inside the node.
// 2. Merge in the inner controls that the platform's rules call the same control.
// 3. Choose the role, the title and the target, which is the node to tap.
// 4. Add each hidden input to the control that is drawn in its place.
//
// Example: Compose writes a button as a clickable View that holds a TextView "Send" and an empty Button. These become
// one control with the role Button and the title "Send", whose target is the View.
import { type Facts, fieldOf, labelOf, type UiElement } from "../core/element.ts";
import { centreOf, holds } from "../core/geometry.ts";
import { volatileSign } from "../core/naming.ts";
import { isButton, isImage, isObviousControl } from "../platform/roles.ts";
import { isRowSized } from "./rows.ts";
import { perScreen, type Screen, subtreeOf } from "./screen.ts";

/** One control as a person sees it. Its facts combine those of its parts. */
export interface Control extends Facts {
  /**
   * The nodes that share the control's ref and its line in the tree, in document order. The first contains the others,
   * except for a hidden input, which comes last and may lie outside its label.
   */
  parts: UiElement[];
  /** The part that takes the touch. The control's ref and locator resolve to this part. */
  target: UiElement;
  /** The part that shows the control's label. */
  title?: UiElement;
}

/** A button includes up to this many texts as its parts. With more texts it is a card, and includes only its title. */
const MAX_BUTTON_TEXTS = 3;
/** A clickable node taller than this share of the screen is a page, if it holds several controls or many texts. */
const MIN_PAGE_HEIGHT = 0.5;

const labelsOf = ({ fields }: Facts) => fields.filter(({ kind }) => kind === "label").map(({ value }) => value);

/** What a control's outer node contains, without the contents of the controls inside it. */
interface Contents {
  controls: Control[];
  texts: UiElement[];
  /** An empty child that only supplies the role, as in Compose. */
  marker?: UiElement;
}

/**
 * Step 1. Returns undefined for a page or a list, whose texts do not label it. `known` has the inner controls by
 * `node`.
 */
function listContents(screen: Screen, outer: UiElement, known: (Control | undefined)[]): Contents | undefined {
  if (outer.scrollable || outer.region || !isRowSized(outer)) return undefined;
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
  const isTall = outer.rect && screen.viewport && outer.rect.height > screen.viewport.height * MIN_PAGE_HEIGHT;
  return isTall && (contents.controls.length > 1 || contents.texts.length > MAX_BUTTON_TEXTS) ? undefined : contents;
}

/** True when one label contains all the others, as "Theme, Dark" contains "Theme" and "Dark". */
function haveOneLabel(elements: UiElement[]): boolean {
  const labels = elements.flatMap((element) => labelOf(element) ?? []);
  return labels.length === 0 || labels.some((whole) => labels.every((label) => whole.includes(label)));
}

/** Step 2. Returns the inner controls to merge with the outer node, and the node that then takes the touch. */
function joinInnerControls(
  screen: Screen,
  outer: UiElement,
  inner: Control[],
): { joined: Control[]; target: UiElement } {
  const rules = screen.platform.controls;
  if (!rules || inner.length === 0) return { joined: [], target: outer };
  const shown = subtreeOf(screen, outer).filter(({ visible }) => visible === outer.visible);
  const isAlone = inner.length === 1 && haveOneLabel(shown) &&
    shown.every((each) => each === outer || !each.actionable || inner[0].parts.includes(each));
  const touchTakers = inner.map(({ parts }) => rules.join(outer, parts[0], isAlone));
  const joined = inner.filter((_, i) => touchTakers[i]);
  const labels = new Set(
    joined.flatMap(({ parts }) => parts.flatMap((part) => part.actionable && labelOf(part) || [])),
  );
  const areDistinct = labels.size > 1 || joined.filter(({ checked }) => checked !== undefined).length > 1;
  return areDistinct
    ? { joined: [], target: outer }
    : { joined, target: inner[touchTakers.indexOf("inner")]?.target ?? outer };
}

/** The first text with a word in it, since an avatar's initial, an icon or a date may come before the title. */
function chooseTitle(texts: UiElement[]): UiElement | undefined {
  const hasWord = (label: string) => /\p{L}.*\p{L}/su.test(label) && !/time|date/.test(volatileSign(label) ?? "");
  return texts.find((text) => !isImage(text) && hasWord(labelOf(text)!)) ?? texts.find((text) => !isImage(text)) ??
    texts[0];
}

/**
 * Finds the texts that only repeat one of the control's labels. Pieces of a label, such as "Theme" of "Theme, Dark",
 * count only when every text is such a piece and none has an id.
 */
function findRepeatedTexts(labels: string[], texts: UiElement[]): UiElement[] {
  const isPiece = (text: UiElement) => labels.some((label) => label.includes(labelOf(text)!));
  if (texts.every((text) => isPiece(text) && !fieldOf(text, "id"))) return texts;
  return texts.filter((text) => labelsOf(text).some((label) => labels.includes(label)));
}

/**
 * Takes the first type that names a kind of control, from the node with the checked state, the target, or the innermost
 * node.
 */
function chooseRole(nodes: Facts[], target: UiElement): string {
  const candidates = [...nodes.filter(({ checked }) => checked !== undefined).reverse(), target, ...nodes.toReversed()];
  return candidates.find((each) => isObviousControl(each) && (target.editable || !each.editable))?.role ?? target.role;
}

function combineParts(parts: UiElement[], target: UiElement, role: string, title?: UiElement): Control {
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
    // When another part takes the touch, a disabled field only displays the value, and does not disable the control.
    enabled: parts.every((part) => part.enabled || !part.actionable || (part.editable && part !== target)),
    checked,
    selected: parts.some(({ selected }) => selected),
    focused: parts.some(({ focused }) => focused),
    scrollable,
    secretAttr,
    region,
  };
}

function buildControl(screen: Screen, outer: UiElement, known: (Control | undefined)[]): Control {
  const contents = outer.children.length > 0 ? listContents(screen, outer, known) : undefined;
  if (!contents) return combineParts([outer], outer, outer.role, labelOf(outer) ? outer : undefined);
  const { controls, texts, marker } = contents;
  const { joined, target } = joinInnerControls(screen, outer, controls);
  const others = controls.filter((control) => !joined.includes(control));
  const nodes = [outer, ...joined.flatMap(({ parts }) => parts)];
  const role = marker?.role ?? chooseRole([outer, ...joined], target);
  const title = [target, ...nodes].find(labelOf) ?? chooseTitle(texts);
  const includesAllTexts = isButton({ role }) && others.length === 0 && texts.length <= MAX_BUTTON_TEXTS;
  const labels = includesAllTexts
    ? texts
    : findRepeatedTexts([...nodes, ...title ? [title] : []].flatMap(labelsOf), texts);
  const parts = [...nodes, ...labels, ...marker ? [marker] : []].sort((a, b) => a.node - b.node);
  // A tap lands on the target's centre. If another control lies there, such as a row's Delete button, tap the title.
  const isUnderOtherControl = (part: UiElement) =>
    others.some(({ rect }) => rect && part.rect && holds(rect, centreOf(part.rect)));
  const isTitleSafer = title && !title.actionable && !target.editable && isUnderOtherControl(target) &&
    !isUnderOtherControl(title);
  return combineParts(parts, isTitleSafer ? title : target, role, title);
}

/**
 * The control of each element, indexed by `node`. Inner controls are built first, so that outer ones can merge them.
 */
const controlsByNode = perScreen((screen) => {
  const known = new Array<Control | undefined>(screen.all.length);
  for (const outer of screen.elements.toReversed()) {
    if (!outer.actionable) continue;
    const control = buildControl(screen, outer, known);
    for (const { node } of control.parts) known[node] = control;
  }
  for (const input of screen.elements) {
    const standIn = known[screen.platform.controls?.standInOf?.(input) ?? -1];
    if (!standIn || standIn.parts.includes(input)) continue;
    const control = combineParts([...standIn.parts, input], standIn.target, input.role, standIn.title);
    for (const { node } of control.parts) known[node] = control;
  }
  return known;
});

/** The control of which the element is a part. */
export function controlOf(screen: Screen, { node }: UiElement): Control | undefined {
  return controlsByNode(screen)[node];
}

/** The target of the element's control, or the element itself when it is not part of a control. */
export function targetOf(screen: Screen, element: UiElement): UiElement {
  return controlOf(screen, element)?.target ?? element;
}

/** Where several of the elements are parts of one control, replaces them with that control's target. */
export function onePerControl(screen: Screen, elements: UiElement[]): UiElement[] {
  const byTarget = Map.groupBy(elements, (element) => targetOf(screen, element));
  return [...byTarget].map(([target, parts]) => parts.length > 1 ? target : parts[0]);
}

/** The nodes that share the element's line and ref, the outermost first. */
export function partsOf(screen: Screen, element: UiElement): UiElement[] {
  return controlOf(screen, element)?.parts ?? [element];
}

/** The control that the element is a part of, or else the nearest row-sized control that contains it. */
export function controlAround(screen: Screen, element: UiElement): Control | undefined {
  let up: UiElement | undefined = element;
  while (up && !up.actionable && isRowSized(up)) up = up.parent;
  return controlOf(screen, element) ?? (up?.actionable ? controlOf(screen, up) : undefined);
}

/** The facts of the element's control, or else its own. A text inside a disabled control counts as disabled. */
export function factsOf(screen: Screen, element: UiElement): Facts {
  return controlOf(screen, element) ??
    (element.enabled && controlAround(screen, element)?.enabled === false ? { ...element, enabled: false } : element);
}
