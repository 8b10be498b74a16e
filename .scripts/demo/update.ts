/** The app's next build renames an id on each of its three screens. A plain run would stop at the first. */
export const RENAMES: [before: string, after: string][] = [
  ["btn_checkout", "btn_pay"],
  ["place_order", "submit_order"],
  ["thanks", "receipt_title"],
];

/** The same build has a bug: it shows a wrong price. */
export const WRONG_PRICE: [before: string, after: string] = ["$29.99", "$2,999.00"];
