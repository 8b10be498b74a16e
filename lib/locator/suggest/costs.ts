// All the numbers of the ranking. Locators are ordered by tier, then by the sum of their parts' costs; lower is better.

export const COST = {
  id: { accessibility: 0, plain: 5, numbered: 0, symbol: 45, generated: 150 },
  /** A label is spoken or written, and costs more if it is long, is matched in part, or joins several texts. */
  label: { spoken: 0, written: 20, long: 60, iconGlyph: 100, part: 3, joined: 45 },
  /** A number beside a word is mostly a record's own, as in "Order 1001", and names its row better than a status. */
  volatile: { number: 50, date: 200, amount: 200, count: 200, time: 300, content: 0 },
  /** Added to a value to tell it from its look-alikes. iOS repeats the label as the name, which adds little. */
  narrowedBy: { repeatedValue: 5, id: 5, type: 10, typeAndId: 15, typeAndQualifier: 25 },
  /** For an element with no value to go by. */
  nameless: { type: 60, typeAndQualifier: 61, onlyChild: 70 },
  anchor: { ancestor: 30, twoAncestors: 50, content: 35, section: 40, placeholder: 60 },
  /** An id in a titled row is how a list is meant to be searched. A form is no row: a field's caption should win. */
  row: { toId: -10, toOther: 30, isForm: 60, ofList: 5, parentStep: 5, farParentStep: 50 },
  /** A caption on the control's own line is surely its own; the one above may belong to the control before. */
  caption: { beside: 70, above: 85, after: 5, farther: 50, sentence: 40 },
  position: { loneOfItsType: 0, counted: 200, eachPlace: 10, onWholeScreen: 50 },
} as const;

/** A locator, or a part of one, deserves each word while it costs less than this. */
export const BELOW = { good: 80, sound: 100, tolerable: 200 } as const;

/** Sizes and distances, in elements unless named otherwise. */
export const MOST = {
  candidates: 4,
  /** A longer value is mostly a container's children run together. */
  chars: { value: 300, label: 60, qualifier: 60 },
  /** A sentence is reworded sooner than a title. Counted in bytes, since ideographs say more than letters. */
  titleBytes: 45,
  labelledAncestors: 3,
  /** How much may lie inside a named field, a control that an inner id names, and a row that is counted in. */
  inside: { field: 12, fieldLevels: 3, control: 3, countedRow: 20, flatPage: 200 },
  toCaption: { levels: 2, siblings: 3, lines: 4, pixels: 20 },
  toHeading: 8,
  toCountFrom: 15,
  /** A longer chain of them breaks with the layout, as a position does. */
  parentSteps: 2,
  /** Elements that may share a title while the row around one of them is still found by it. */
  sameTitle: 8,
} as const;

/** From this many very short ids, and this share of a screen's ids, they are a shrinker's work. */
export const OBFUSCATED_IDS = { count: 4, share: 0.4 } as const;
