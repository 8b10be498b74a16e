// A find searches one page or one shadow root. Each such scope becomes a screen of its own when a locator needs it.
import type { UiElement } from "../core/element.ts";
import { copyTree, type Drawn, isFramePage, isShadowRoot } from "./drawn.ts";
import type { Scope, Scopes, Screen } from "./screen.ts";

type Describe = (element: UiElement) => void;

const startsScope = (node: UiElement): boolean => isShadowRoot(node) || isFramePage(node);

function buildScope(top: UiElement, { copies }: Drawn, whole: Screen, describe: Describe): Scope {
  const inner = new Map<UiElement, UiElement>();
  const outer = new Map<UiElement, UiElement>();
  const isShadow = top.parent !== undefined && isShadowRoot(top);
  let built: Screen | undefined;
  function screen(): Screen {
    if (built) return built;
    const own = copyTree(
      top,
      ({ content }) => content!.filter((part) => typeof part === "string" || !startsScope(part)),
    );
    for (const [original, copy] of own.copies) {
      inner.set(copies.get(original)!, copy);
      outer.set(copy, copies.get(original)!);
    }
    if (isShadow) own.all[0].tag = "#shadow-root";
    const elements = isShadow ? own.all.slice(1) : own.all;
    elements.forEach(describe);
    return built = { ...whole, all: own.all, elements };
  }
  return {
    entrance: top.parent && { element: copies.get(top.parent)!, into: isShadow ? "shadow" : "frame" },
    screen,
    inner: (element) => screen() && inner.get(element)!,
    outer: (element) => outer.get(element)!,
  };
}

/** Splits a page into its scopes. `describe` fills in the role, fields and state of a copied element. */
export function buildScopes(drawn: Drawn, whole: Screen, describe: Describe): Scopes {
  const all: Scope[] = [];
  const byWritten: Scope[] = [];
  const byElement = new Map<UiElement | undefined, Scope>();
  for (const node of drawn.written) {
    const isTop = !node.parent || startsScope(node);
    if (isTop) all.push(buildScope(node, drawn, whole, describe));
    byWritten.push(isTop ? all.at(-1)! : byWritten[node.parent!.node]);
    byElement.set(drawn.copies.get(node), byWritten[node.node]);
  }
  const byEntrance = Map.groupBy(all, ({ entrance }) => entrance?.element);
  return {
    all,
    of: (element) => byElement.get(element)!,
    behind: (element, into) => byEntrance.get(element)?.find(({ entrance }) => entrance!.into === into),
  };
}
