// @ts-check
/// <reference lib="dom" />
// Copy buttons, and links that open the folded entry to which they lead.

/**
 * A page that is served over plain HTTP, as many CI servers do, has no `navigator.clipboard`. This works there too.
 * @param {string} text
 */
function copyText(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const wasCopied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return wasCopied;
}

/**
 * The patch is read from its download link, because the text on the page has lost its carriage returns.
 * @param {HTMLElement} button
 */
function textToCopy(button) {
  const link = button.parentElement?.querySelector("a[download]");
  if (!(link instanceof HTMLAnchorElement)) return button.dataset.copy ?? "";
  const bytes = Uint8Array.from(atob(link.href.split(",")[1]), (char) => char.charCodeAt(0));
  return new TextDecoder().decode(bytes);
}

/** @param {string} hash */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.closest("[hidden]")) document.querySelector("form")?.reset();
  const entry = target.closest("details");
  if (entry) entry.open = true;
  (entry ?? target).scrollIntoView();
  entry?.querySelector("summary")?.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const link = event.target.closest("a[href^='#']");
  if (link instanceof HTMLAnchorElement) {
    const { hash } = link;
    // The browser's own jump comes first, and would land below the entry's heading.
    requestAnimationFrame(() => reveal(hash));
  }
  const button = event.target.closest("button[data-copy]");
  if (!(button instanceof HTMLElement)) return;
  const label = button.dataset.label ??= button.textContent ?? "";
  button.textContent = copyText(textToCopy(button)) ? "Copied" : "Could not copy";
  button.addEventListener("blur", () => button.textContent = label, { once: true });
});

for (const control of document.querySelectorAll("[data-needs-script]")) control.removeAttribute("hidden");
reveal(location.hash);
