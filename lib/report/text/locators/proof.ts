// Words how far the suggested locators were checked: on the page source only, or with the driver too.
import type { Proof } from "../../../session/proof.ts";
import { wordProblem } from "../problems/mod.ts";
import { word, type Wordings } from "../wording.ts";

const UNSENT = "Proven on the page source; not sent to the driver,";
const UNCONFIRMED = "Warning: the driver did not confirm the first one:";

const PROOFS: Wordings<Proof, string> = {
  confirmed: "Proven on the page source, and the first is confirmed with the driver.",
  confirmed_as_xpath: "Proven on the page source, and the first is confirmed with the driver, as an XPath.",
  no_driver: "Proven on the page source; there is no driver to confirm with.",
  incomplete: "Not proven, since the source is incomplete.",
  slow_xpath: `${UNSENT} whose XPath can take minutes.`,
  may_tick: `${UNSENT} since it contains a time that may have changed.`,
  may_change: `${UNSENT} since the screen may have changed, and a failed find would hold up the test.`,
  not_unique: `${UNCONFIRMED} as an XPath, it does not find exactly one element. The screen may have changed.`,
  hidden: `${UNSENT} since the element is hidden.`,
  contradicted: ({ count }) =>
    `${UNCONFIRMED} it found ${count === 1 ? "another element" : `${count} elements`}. The screen may have changed.`,
  find_failed: ({ cause }) => `${UNCONFIRMED} ${wordProblem(cause)[0]}`,
};

export function proofLine(proof: Proof): string {
  return word(PROOFS, proof);
}
