// Which element of a screen surely is one that a baseline showed.
import { cached } from "../../core/collections.ts";
import {
  type Field,
  fieldOf,
  isInControl,
  isInside,
  MASK,
  selfOrAncestor,
  type UiElement,
} from "../../core/element.ts";
import { localId } from "../../core/naming.ts";
import { listRowOf, ROW_SIZE, subtreeLabels } from "../../screen/rows.ts";
import { perScreen, type Screen, subtreeOf } from "../../screen/screen.ts";
import type { Evidence } from "../cause.ts";
import { isSameThing, theOnly } from "./sure.ts";
import { translatedPlaces } from "./translation.ts";
import { areOpposites, wordsOf } from "./words.ts";

export interface Counterpart {
  element: UiElement;
  evidence: Evidence;
}

/** An id, or a label but for its case and punctuation. */
function markOf({ kind, value }: Field): string {
  return kind === "id" ? `id ${localId(value)}` : `label ${wordsOf(value).join(" ") || value}`;
}

const shownFields = ({ fields }: UiElement) => fields.filter(({ value }) => value !== MASK);
const labelsOf = (element: UiElement) => shownFields(element).filter(({ kind }) => kind === "label");

const holdersOf = perScreen(({ elements }) => {
  const held = elements.flatMap((element) =>
    [...new Set(shownFields(element).map(markOf))].map((mark) => ({ mark, element }))
  );
  return new Map(
    [...Map.groupBy(held, ({ mark }) => mark)].map(([mark, all]) => [mark, all.map(({ element }) => element)]),
  );
});

class Comparison {
  readonly #translated: Map<UiElement, UiElement> | undefined;
  /** It is translated, or keeps half of the baseline's labels, or half of its ids and labels together. */
  readonly isSameScreen: boolean;
  readonly #keepsLabels: boolean;

  constructor(private readonly baseline: Screen, private readonly screen: Screen) {
    this.#translated = translatedPlaces(baseline, screen);
    const marks = [...holdersOf(baseline).keys()];
    const keepsHalf = (some: string[]) => some.filter((mark) => holdersOf(screen).has(mark)).length * 2 >= some.length;
    const labels = marks.filter((mark) => mark.startsWith("label"));
    this.#keepsLabels = labels.length > 0 && keepsHalf(labels);
    this.isSameScreen = this.#translated !== undefined || this.#keepsLabels || keepsHalf(marks);
  }

  counterpartOf(old: UiElement): Counterpart | undefined {
    const placed = this.#translated?.get(old);
    if (placed) return { element: placed, evidence: { kind: "translated" } };
    if (!this.isSameScreen) return undefined;
    const named = shownFields(old).flatMap((field): Counterpart[] => {
      const element = this.#namesake(old, field);
      // What a field holds may show elsewhere as a text.
      const isFit = element && (field.kind !== "value" || element.role === old.role);
      return isFit ? [{ element, evidence: { kind: "same_name", field } }] : [];
    }).sort((a, b) => Number(b.element.role === old.role) - Number(a.element.role === old.role));
    // Its id and its label must not point to different elements.
    if (named.length > 0 && !theOnly(named.map(({ element }) => element), this.screen)) return undefined;
    const found = named[0] ?? this.#besideNamesake(old);
    return found && this.#canBe(old, found.element) ? found : undefined;
  }

  /** The element that alone has this id or label here, as `old` alone had it, or alone of its type. */
  #namesake(old: UiElement, field: Field): UiElement | undefined {
    const [before, after] = [this.baseline, this.screen].map((each) => holdersOf(each).get(markOf(field)) ?? []);
    if (before.length === 1 && after.length === 1) return after[0];
    if (Math.max(before.length, after.length) > ROW_SIZE) return undefined;
    const [was, is] = [before, after].map((holders) => holders.filter(({ role }) => role === old.role));
    return was.length === 1 && is.length === 1 ? is[0] : undefined;
  }

  /** For an element with no name of its own: the only one like it in the smallest part that holds the same unique label. */
  #besideNamesake(old: UiElement): Counterpart | undefined {
    const names = (element: UiElement) => labelsOf(element).map(markOf).join();
    const id = fieldOf(old, "id");
    const isLabelled = subtreeLabels(this.baseline)[old.node] !== undefined;
    // An id may have been renamed to a new one, if a label still vouches for the element.
    const keepsId = (now: UiElement) => {
      const idNow = fieldOf(now, "id");
      const isGone = !id || !holdersOf(this.screen).has(markOf(id));
      const isNew = !idNow || !holdersOf(this.baseline).has(markOf(idNow));
      return idNow?.value === id?.value || (isLabelled && isGone && isNew);
    };
    const isLike = (now: UiElement) =>
      now.role === old.role && now.actionable === old.actionable && names(now) === names(old) && keepsId(now);
    for (let part: UiElement | undefined = old; part && part.lastNode - part.node <= ROW_SIZE; part = part.parent) {
      const inside = subtreeOf(this.baseline, part);
      const anchors = inside.flatMap((element) =>
        labelsOf(element).map((field) => ({ field, now: this.#namesake(element, field) }))
      );
      const anchor = anchors.find(({ now }) => now);
      if (!anchor) continue;
      if (inside.filter(isLike).length > 1) return undefined;
      const scope = selfOrAncestor(
        anchor.now!,
        (up) =>
          up.lastNode - up.node > ROW_SIZE || (part === old ? isLike(up) : subtreeOf(this.screen, up).some(isLike)),
      );
      if (!scope || scope.lastNode - scope.node > ROW_SIZE || this.#holdsOthers(scope, part)) return undefined;
      const [element, second] = subtreeOf(this.screen, scope).filter(isLike);
      const hasTwin = inside.some((other) => other !== old && other.role === old.role && names(other) === names(old));
      const isRenamed = fieldOf(element, "id")?.value !== id?.value;
      return second || (isRenamed && hasTwin)
        ? undefined
        : { element, evidence: { kind: "same_neighbour", field: anchor.field } };
    }
  }

  /** True when `scope` has a label that the baseline has outside `part` only, so that it spans another row. */
  #holdsOthers(scope: UiElement, part: UiElement): boolean {
    const isOutside = (old: UiElement) => old !== part && !isInside(old, part);
    return subtreeOf(this.screen, scope).flatMap(labelsOf).some((field) =>
      holdersOf(this.baseline).get(markOf(field))?.every(isOutside)
    );
  }

  #canBe(old: UiElement, now: UiElement): boolean {
    if (old.role !== now.role && isInControl(old) !== isInControl(now)) return false;
    const [before, after] = [subtreeLabels(this.baseline), subtreeLabels(this.screen)];
    const row = listRowOf(old);
    const title = row && subtreeOf(this.baseline, row).flatMap(labelsOf)[0];
    const [rowNow, titled] = [listRowOf(now), title && holdersOf(this.screen).get(markOf(title))];
    // The same place in a list may show another record.
    if (title && rowNow && !titled?.some((holder) => holder === rowNow || isInside(holder, rowNow))) return false;
    const [was, is] = [before[old.node], after[now.node]];
    const isOwnLabel = labelsOf(old).length > 0 || (old.actionable && old.lastNode - old.node <= ROW_SIZE);
    if (!isOwnLabel || was === undefined || is === undefined || wordsOf(was).join() === wordsOf(is).join()) return true;
    // Its label has changed. That is a rewording only on the same screen, and only if the old words are nowhere else.
    const elsewhere = holdersOf(this.screen).get(markOf({ kind: "label", attr: "", value: was }))
      ?.some((holder) => !isSameThing(holder, now) && !isInside(holder, now));
    return this.#keepsLabels && !elsewhere && !areOpposites(was, is);
  }
}

const comparisonsOf = perScreen(() => new WeakMap<Screen, Comparison>());

export function comparisonOf(baseline: Screen, screen: Screen): Comparison {
  return cached(comparisonsOf(screen), baseline, () => new Comparison(baseline, screen));
}

export function sureCounterpart(old: UiElement, baseline: Screen, screen: Screen): Counterpart | undefined {
  return comparisonOf(baseline, screen).counterpartOf(old);
}
