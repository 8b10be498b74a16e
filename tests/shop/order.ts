// An order form made of Shoelace components, whose payment frame comes from a second origin.
import { join, normalize } from "node:path";
import { installServer } from "../support/install.ts";

const page = (title, body, head = "") =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title}</title>${head}</head><body>${body}</body></html>`;

const COMPONENTS = ["input", "checkbox", "switch", "select", "option", "button", "dialog"];
const SHOELACE = `<link rel="stylesheet" href="/shoelace/themes/light.css">
<style>body { font: 14px sans-serif; } form { display: grid; grid-template-columns: 1fr 1fr; gap: 8px; }</style>
<script type="module">${
  COMPONENTS.map((name) => `import "/shoelace/components/${name}/${name}.js";`).join("")
}</script>`;

const order = (bank) => `
<h1>Your order</h1>
<form method="post" action="/sent">
  <sl-input label="Email" name="email" type="email"></sl-input>
  <sl-input label="Password" name="password" type="password" password-toggle></sl-input>
  <sl-checkbox name="terms">I accept the terms</sl-checkbox>
  <sl-switch name="news">Send me news</sl-switch>
  <sl-select label="Colour" name="colour"><sl-option value="red">Red</sl-option><sl-option value="blue">Blue</sl-option></sl-select>
  <div>
    <label for="size">Size</label>
    <select id="size" name="size"><option value="s">Small<option value="m">Medium<option value="l">Large</select>
  </div>
  <label>Delivery day <input type="date" name="day"></label>
  <label>Tip <input type="range" name="tip" step="5"></label>
  <iframe id="payment" title="Payment" src="${bank}/card" height="140"></iframe>
  <input type="hidden" name="card">
  <a href="/terms" target="_blank">Read the terms</a>
  <sl-button id="help">Help</sl-button>
  <sl-button type="submit" variant="primary">Send order</sl-button>
</form>
<sl-dialog label="Need help?">Call us.<sl-button slot="footer" id="thanks">Thanks</sl-button></sl-dialog>
<script>
  addEventListener("message", ({ data }) => document.forms[0].card.value = data);
  help.onclick = () => document.querySelector("sl-dialog").show();
  thanks.onclick = () => document.querySelector("sl-dialog").hide();
</script>`;

const CARD = `
<input id="number" placeholder="Card number"><input id="pin" type="password" placeholder="PIN">
<button id="use" onclick="parent.postMessage(number.value + '/' + pin.value, '*'); note.textContent = 'Card saved'">Use card</button>
<p id="note"></p>`;

const TERMS = `<h1>Terms of sale</h1><button onclick="window.close()">Close</button>`;

/** Starts a site on a free port. `pages` maps a path to a title and a body, and may be filled later. */
export function startSite(pages = {}, answer = () => undefined) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const found = pages[new URL(request.url).pathname];
    const html = { headers: { "content-type": "text/html; charset=utf-8" } };
    return await answer(request) ?? (found ? new Response(page(...found), html) : new Response("", { status: 404 }));
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, pages, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** Starts the shop and the site of its payment frame. `orders` collects the fields of each submitted form. */
export async function startOrderSites() {
  const shoelace = join(await installServer("shoelace"), "node_modules", "@shoelace-style", "shoelace", "cdn");
  const orders = [];
  const bank = startSite({ "/card": ["Card", CARD] });
  const pages = {
    "/": ["Order", order(bank.url), SHOELACE],
    "/terms": ["Terms", TERMS],
    "/sent": ["Sent", "<h1>Thank you</h1>"],
  };
  const shop = startSite(pages, async (request) => {
    const { pathname } = new URL(request.url);
    if (request.method === "POST") orders.push(Object.fromEntries(await request.formData()));
    if (!pathname.startsWith("/shoelace/")) return undefined;
    const file = await Deno.readFile(join(shoelace, normalize(pathname.slice("/shoelace".length))));
    return new Response(file, {
      headers: { "content-type": pathname.endsWith(".css") ? "text/css" : "text/javascript" },
    });
  });
  return {
    shop,
    bank,
    orders,
    async [Symbol.asyncDispose]() {
      await Promise.all([shop, bank].map((site) => site[Symbol.asyncDispose]()));
    },
  };
}
