/** The app's next build renames two ids. A test fails on the first, and so never reaches the second. */
export const RENAMES: [before: string, after: string][] = [["btn_checkout", "btn_pay"], ["gift_wrap", "gift_option"]];

/** The same build has a bug: it shows a wrong price. */
export const WRONG_PRICE: [before: string, after: string] = ["$29.99", "$2,999.00"];
