/** What the app's next build renames. The suite fails on the first, and so never reaches the second. */
export const UPDATE: [before: string, after: string][] = [["btn_checkout", "btn_pay"], ["Open cart", "open_cart"]];
