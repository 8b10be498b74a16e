// The reasons why two elements are not the same element, whatever a matcher says.
import { isInside, type UiElement } from "../core/element.ts";
import { listRowOf } from "../screen/rows.ts";
import { findRowTitle, headingsOf } from "./context.ts";
import type { Name } from "./features.ts";
import type { Candidate } from "./matchers.ts";
import type { Side } from "./side.ts";
import { areRelated, compareTexts, type TextDifference } from "./texts.ts";

/** A link with more copies than this belongs to every row of a list, and the row tells the copies apart. */
const MAX_LINK_COPIES = 20;

function shareName(ours: Name[], theirs: Name[]): boolean {
  return ours.some(({ key }) => theirs.some((name) => name.key === key));
}

function hasSameLabel({ old, now, before, after }: Candidate): boolean {
  return shareName(before.features(old).labels, after.features(now).labels);
}

function hasOtherTitle({ old, now, before, after }: Candidate): boolean {
  return before.features(old).title?.key !== after.features(now).title?.key;
}

function hasSameId({ old, now, before, after }: Candidate): boolean {
  return shareName(before.features(old).ids, after.features(now).ids);
}

/** The only row of a list has no other row to share its ids with, so they only look unique. */
function hasSameUniqueId({ old, now, before, after }: Candidate): boolean {
  const findUniqueIds = (element: UiElement, side: Side) =>
    listRowOf(element)?.parent?.children.length === 1
      ? []
      : side.features(element).ids.filter((id) => side.isUnique(id));
  return shareName(findUniqueIds(old, before), findUniqueIds(now, after));
}

function hasSameLink({ old, now, before, after }: Candidate): boolean {
  const { link } = before.features(old);
  return link !== undefined && link === after.features(now).link;
}

/** A button is not a plain text, and a field is neither. */
function otherKindOfControl({ old, now, before, after }: Candidate): boolean {
  const [was, is] = [before.features(old).kind, after.features(now).kind];
  return was !== is && (old.role !== now.role || was === "field" || is === "field");
}

/** One element's id and its label are on two different elements of the other screen. */
function idAndLabelDisagree(candidate: Candidate): boolean {
  const { old, now, before, after } = candidate;
  const isElsewhere = (name: Name, from: Side, to: Side, expected: UiElement) =>
    from.isUnique(name) && to.isUnique(name) &&
    !to.having(name).some((each) => each === expected || isInside(each, expected) || isInside(expected, each));
  const hasMoved = (names: "ids" | "labels") =>
    before.features(old)[names].some((name) => isElsewhere(name, before, after, now)) ||
    after.features(now)[names].some((name) => isElsewhere(name, after, before, old));
  return (!hasSameId(candidate) && hasMoved("ids")) || (!hasSameLabel(candidate) && hasMoved("labels"));
}

/** The "Add" button in the row "Tent" is not the "Add" button in the row "Rope". */
function otherListRow(candidate: Candidate): boolean {
  const { old, now, before, after } = candidate;
  const [was, is] = [findRowTitle(old, before.screen), findRowTitle(now, after.screen)];
  if (!was || !is || hasSameLink(candidate)) return false;
  const titles = { ...candidate, old: was, now: is };
  if (hasSameLabel(titles)) return false;
  // A title that is reworded, or that has an id of its own, is reported as a text change.
  const holds = (element: UiElement, title: UiElement) => element === title || isInside(title, element);
  if (!holds(old, was) || !holds(now, is)) return true;
  const isReworded = areRelated(before.features(was).labels[0].text, after.features(is).labels[0].text);
  return !isReworded && !hasSameUniqueId(candidate);
}

/** The headings "Delete draft?" and "Delete account?" share a word, and still name different things. */
const OTHER_SUBJECT: Set<TextDifference> = new Set(["typo", "typoAndOtherFiller", "reworded", "opposite", "unrelated"]);

/** "Delete" under the heading "Photo" is not "Delete" under the heading "Account". */
function otherHeading(candidate: Candidate): boolean {
  const { old, now, before, after } = candidate;
  if (before.features(old).kind === "static" || hasSameLink(candidate)) return false;
  const [was, is] = [headingsOf(before.screen)[old.node], headingsOf(after.screen)[now.node]];
  if (!was || !is) return false;
  const difference = compareTexts(before.features(was).labels[0].text, after.features(is).labels[0].text);
  // A control that keeps its id and says something else is reported as a text change, under any heading.
  return OTHER_SUBJECT.has(difference) && !(hasSameId(candidate) && hasOtherTitle(candidate));
}

/** Two links that say different things and lead to different pages only stand in the same place. */
function otherLink(candidate: Candidate): boolean {
  const { old, now, before, after } = candidate;
  const [was, is] = [before.features(old), after.features(now)];
  if (was.link === undefined || is.link === undefined || was.link === is.link) return false;
  return hasOtherTitle(candidate) && !hasSameId(candidate);
}

/** A page often repeats a link, such as once for each window size. We cannot tell which copy is the old link. */
function linkHasCopy(candidate: Candidate): boolean {
  const { old, now, before, after } = candidate;
  const { link, title } = before.features(old);
  if (!title || !hasSameLink(candidate) || after.linkingTo(link!).length > MAX_LINK_COPIES) return false;
  const headingKey = ({ node }: UiElement) => {
    const heading = headingsOf(after.screen)[node];
    return heading && after.features(heading).title?.key;
  };
  const isReworded = hasOtherTitle(candidate);
  return after.linkingTo(link!).some((other) => {
    const otherTitle = after.features(other).title;
    if (!otherTitle || other === after.features(now).control || other.flaggedHidden !== now.flaggedHidden) return false;
    if (isReworded) return !after.isPaired(other) && areRelated(title.text, otherTitle.text);
    return otherTitle.key === title.key && headingKey(now) !== undefined && headingKey(other) === headingKey(now);
  });
}

/** `payment_success` and `payment_error` are two icons, and so are `stars_4` and `stars_5`. */
const OTHER_ICON: Set<TextDifference> = new Set(["number", "reworded", "opposite", "unrelated"]);

/** Two controls, or two parts of controls, have neither a related title nor a related id. */
function otherControl(candidate: Candidate): boolean {
  const { old, now, before, after } = candidate;
  if (hasSameLabel(candidate) || hasSameLink(candidate) || hasSameUniqueId(candidate)) return false;
  const controls = { ...candidate, old: before.features(old).control ?? old, now: after.features(now).control ?? now };
  const [was, is] = [before.features(controls.old), after.features(controls.now)];
  if (hasSameUniqueId(controls)) return false;
  if (was.title && is.title) return was.kind !== "static" && !areRelated(was.title.text, is.title.text);
  // Icons have no title, so their ids tell them apart.
  const isRenamed = (ours: Name) => is.ids.some((theirs) => !OTHER_ICON.has(compareTexts(ours.text, theirs.text)));
  return was.ids.length > 0 && is.ids.length > 0 && !was.title && !was.ids.some(isRenamed);
}

const VETOES = [
  otherKindOfControl,
  idAndLabelDisagree,
  otherListRow,
  otherHeading,
  otherLink,
  linkHasCopy,
  otherControl,
];

export function isVetoed(candidate: Candidate): boolean {
  return VETOES.some((veto) => veto(candidate));
}
