// @ts-check
/// <reference lib="dom" />
// Filters the causes, the flaky tests and the tests by blame, outcome and text. The key "/" goes to the search field.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const search = /** @type {HTMLInputElement} */ (form.querySelector("input"));
const status = /** @type {HTMLElement} */ (document.getElementById("filter-status"));

/** @param {string} text */
const normalize = (text) => text.toLowerCase().replace(/\s+/g, " ");

/** @type {Map<Element, string>} */
const searchedTexts = new Map();

/** @param {Element} entry */
function searchedText(entry) {
  if (!searchedTexts.has(entry)) searchedTexts.set(entry, normalize(entry.textContent ?? ""));
  return searchedTexts.get(entry) ?? "";
}

/** @param {{ text?: string, blame?: string, outcome?: string }} filter */
function applyFilter({ text = "", blame = "", outcome = "" }) {
  const phrase = normalize(text).trim();
  const isActive = phrase !== "" || blame !== "" || outcome !== "";
  /** @type {(entry: Element, name: string, value: string) => boolean} */
  const has = (entry, name, value) => value === "" || (entry.getAttribute(name) ?? "").split(" ").includes(value);
  for (const entry of document.querySelectorAll("[data-outcome]")) {
    const isMatch = has(entry, "data-blame", blame) && has(entry, "data-outcome", outcome) &&
      (phrase === "" || searchedText(entry).includes(phrase));
    entry.toggleAttribute("hidden", !isMatch);
  }
  for (const section of document.querySelectorAll("main > section")) {
    section.toggleAttribute("hidden", isActive && !section.querySelector("[data-outcome]:not([hidden])"));
  }
  const tests = [...document.querySelectorAll("#tests [data-outcome]")];
  const shown = tests.filter((entry) => !entry.hasAttribute("hidden")).length;
  status.textContent = isActive ? `Showing ${shown} of ${tests.length}. Press Escape to clear the filters.` : "";
}

for (const type of ["input", "change"]) {
  form.addEventListener(type, () => applyFilter(Object.fromEntries(new FormData(form))));
}
form.addEventListener("reset", () => applyFilter({}));
form.addEventListener("submit", (event) => event.preventDefault());

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") form.reset();
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target === search) return;
  event.preventDefault();
  search.focus();
});
