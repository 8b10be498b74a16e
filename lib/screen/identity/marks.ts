// What is remembered of an element that has a ref, and when an element of a later read is that same one.
import { ancestorsOf, type UiElement } from "../../core/element.ts";
import { factsOf, partsOf } from "../control.ts";
import { placeOf, ROW_SIZE } from "../rows.ts";
import { perElement, type Screen } from "../screen.ts";
import { type Elapsed, haveKeptTime } from "../ticking.ts";
import { mix } from "./hash.ts";
import { isButtonLike, keysOf, ownerOf } from "./keys.ts";
import { isSamePlace, type Neighbours, neighboursOf } from "./neighbours.ts";
import { hashOf, ownTexts, sayings } from "./texts.ts";
import { whereabouts } from "./whereabouts.ts";

/** Why two elements may be one though their exact keys differ. */
export type Excuse = "clock" | "twins" | "edge" | "toggle";

export interface Mark {
  key: number;
  /** Other keys under which it may be known again. */
  spares: { excuse: Excuse; key: number }[];
  times: string[];
  checked?: boolean;
  neighbours?: Neighbours;
  /** Its row's texts, and whether the list's edge may have cut some off. */
  row?: { texts: number[]; isAtEdge: boolean };
}

/** How a read stands to the one that made a mark. */
export interface Since {
  elapsed: Elapsed;
  /** That was the read before this one, and we have acted on the screen. */
  byOurAction: boolean;
}

/** How many ancestors of a lone control may turn out to be its card, once a twin shows. */
const CARD_LEVELS = 4;

const rowOf = perElement((row, screen): NonNullable<Mark["row"]> => {
  const { index } = placeOf(row);
  const texts = ownTexts(screen).slice(row.node, Math.min(row.lastNode, row.node + ROW_SIZE) + 1);
  return {
    texts: texts.flatMap((text) => text ? hashOf(text) : []),
    isAtEdge: touchesAnEnd(row) && (index === 0 || index === row.parent!.children.length - 1),
  };
});

function touchesAnEnd({ rect, parent }: UiElement): boolean {
  const list = parent!.rect;
  if (!rect || !list) return false;
  return rect.width > list.width / 2
    ? rect.y <= list.y || rect.y + rect.height >= list.y + list.height
    : rect.x <= list.x || rect.x + rect.width >= list.x + list.width;
}

/** The tabs of a bar stay what they are, whichever page they show. */
const holdsTabs = perElement((bar, screen) =>
  bar.lastNode - bar.node <= ROW_SIZE && bar.children.length > 1 && bar.children.every(({ actionable, selected }) =>
    actionable || selected
  ) &&
  bar.children.some((tab) => factsOf(screen, tab).selected)
);

function sparesOf(screen: Screen, element: UiElement, isButton: boolean): Mark["spares"] {
  const { node } = element;
  const { steady, times, exact, own, cards } = keysOf(screen);
  const said = sayings(screen);
  const spares: Mark["spares"] = times[node].length > 0 ? [{ excuse: "clock", key: mix(steady[node], "clock") }] : [];
  const { row, dialog } = whereabouts(screen)[node];
  if (row) {
    const inDialog = mix(own[node], dialog ? hashOf(said[dialog.node]) : 0);
    const { index } = placeOf(row);
    for (const side of [-1, 1]) {
      const neighbour = row.parent!.children[index + side];
      if (neighbour && said[neighbour.node].hash) {
        spares.push({ excuse: "edge", key: mix(mix(inDialog, side), hashOf(said[neighbour.node])) });
      }
    }
    if (factsOf(screen, element).checked !== undefined) {
      spares.push({ excuse: "toggle", key: mix(inDialog, rowOf(row, screen).texts[0] ?? 0) });
    }
  } else if (isButton && !cards.has(element)) {
    const around = ancestorsOf(element).filter((up) => up.lastNode - up.node <= ROW_SIZE && said[up.node].hasText);
    const hashes = new Set(around.map((up) => hashOf(said[up.node])));
    for (const hash of [...hashes].slice(0, CARD_LEVELS)) spares.push({ excuse: "twins", key: mix(exact[node], hash) });
  }
  return spares;
}

export function markOf(screen: Screen, element: UiElement): Mark {
  const { node } = element;
  const { exact, times } = keysOf(screen);
  const { row, isPassing } = whereabouts(screen)[node];
  const facts = factsOf(screen, element);
  const isButton = isButtonLike(facts) && !isPassing;
  const bar = partsOf(screen, element)[0].parent;
  const owner = ownerOf(screen, element);
  const isTold = owner !== undefined && sayings(screen)[owner.node].hasText;
  return {
    key: exact[node],
    spares: sparesOf(screen, element, isButton),
    times: times[node],
    checked: facts.checked,
    neighbours: isButton && !(bar && holdsTabs(bar, screen)) ? neighboursOf(screen, element, !isTold) : undefined,
    row: row && rowOf(row, screen),
  };
}

/** Android leaves out what the list's edge cuts off, so a row there shows only some of its texts. */
function isCutFrom(part: Mark["row"], whole: Mark["row"]): boolean {
  return Boolean(part?.isAtEdge && whole && part.texts.length < whole.texts.length) &&
    part!.texts.every((text) => whole!.texts.includes(text));
}

/** For two marks that share a key: their exact one, or the spare with this excuse. */
export function isSameMark(
  was: Mark,
  is: Mark,
  screen: Screen,
  { elapsed, byOurAction }: Since,
  excuse?: Excuse,
): boolean {
  // A switch that we have just flipped may have reworded its own caption.
  const isFlipped = byOurAction && was.checked !== is.checked;
  if (excuse === "toggle" && !isFlipped) return false;
  if (excuse === "clock" && !haveKeptTime(was.times, is.times, elapsed)) return false;
  if (excuse === "edge" && !isCutFrom(was.row, is.row) && !isCutFrom(is.row, was.row)) return false;
  return isFlipped || !was.neighbours || !is.neighbours ||
    isSamePlace(was.neighbours, is.neighbours, screen, elapsed, byOurAction);
}
