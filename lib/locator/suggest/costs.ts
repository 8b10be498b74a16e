// All the numbers that rank suggested locators. Locators are ordered by tier, then by the sum of the costs of their
// parts. A lower cost is better.

export const COST = {
  id: { accessibility: 0, plain: 5, numbered: 0, symbol: 45, generated: 150 },
  /**
   * `accessibility` is a label for screen readers and `visible` is a text on the screen. The other costs are added if
   * the label is long, has an icon glyph, is matched only in part, or joins several texts.
   */
  label: { accessibility: 0, visible: 20, long: 60, iconGlyph: 100, part: 3, joined: 45 },
  /**
   * Texts that contain data. A plain number is cheap because it usually identifies a record, as in "Order 1001", and so
   * identifies its row better than a status does.
   */
  dynamicText: { number: 50, date: 200, amount: 200, count: 200, time: 300, content: 0 },
  /**
   * The cost of an extra test that makes a value unique. `repeatedValue` is for a value that an earlier attribute
   * already has, as when iOS copies the label into the name.
   */
  narrowedBy: { repeatedValue: 5, id: 5, type: 10, typeAndId: 15, typeAndQualifier: 25 },
  /** For an element that has no usable id or label. */
  withoutValue: { type: 60, typeAndQualifier: 61, onlyChild: 70 },
  /** For finding the element through another element. */
  anchor: { ancestor: 30, twoAncestors: 50, content: 35, section: 40, placeholder: 60 },
  /**
   * For finding the element through its row. An id inside a row with a title is the intended way to search a list, so
   * it lowers the cost. A form that only looks like a row costs more, so that a field's caption wins.
   */
  row: { toId: -10, toOther: 30, isForm: 60, ofList: 5, parentStep: 5, farParentStep: 50 },
  /** A caption on the control's own line belongs to it. A caption above it may belong to the previous control. */
  caption: { beside: 70, above: 85, after: 5, farther: 50, sentence: 40 },
  /** For a web element that no id or label identifies. Each costs more than a locator that uses a caption or a row. */
  markup: { name: 180, href: 182, class: 185, inScope: 10 },
  position: { loneOfItsType: 0, counted: 200, eachPlace: 10, onWholeScreen: 50 },
} as const;

/** Cost limits for a locator or a part of one: under 80 is good, under 100 is sound, and under 200 is tolerable. */
export const COST_LIMIT = { good: 80, sound: 100, tolerable: 200 } as const;

/** Upper limits on sizes and distances, counted in elements unless the name gives another unit. */
export const MAX = {
  candidates: 4,
  /** A value longer than `value` is usually the texts of a container's children joined together. */
  chars: { value: 300, label: 60, qualifier: 60 },
  /**
   * A longer text counts as a sentence, which is reworded more often than a title. The limit is in UTF-8 bytes, because
   * a Chinese or Japanese character says more than a letter.
   */
  titleBytes: 45,
  labelledAncestors: 3,
  nestedCopies: 3,
  /**
   * The most that may be inside a named form field (descendants, and levels), a control that is found by an inner id, a
   * row in which elements are counted, and a page without section containers (children).
   */
  inside: { field: 12, fieldLevels: 3, control: 3, countedRow: 20, flatPage: 200 },
  toCaption: { levels: 2, siblings: 3, lines: 4, pixels: 20 },
  toHeading: 8,
  toCountFrom: 15,
  /** A longer chain of `..` steps breaks when the layout changes, so it is graded as a position. */
  parentSteps: 2,
  /** A row is found by its title only if at most this many elements have that text. */
  sameTitle: 8,
} as const;

/** A screen's ids count as minified if at least this many, and this share of them, are very short. */
export const OBFUSCATED_IDS = { count: 4, share: 0.4 } as const;
