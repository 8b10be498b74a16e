// The pages of the shop site, by path.
import { PRODUCTS } from "../driver/app/products.ts";

const STYLE = `
  body { font: 16px sans-serif; margin: 0 24px; }
  header { display: flex; gap: 16px; align-items: center; height: 48px; }
  form > * { display: block; margin: 10px 0; }
  td { height: 40px; padding-right: 24px; }
  .promo { position: relative; width: 220px; }
  .overlay { position: absolute; inset: 0; background: #fffc; text-align: right; }
  .shout { text-transform: uppercase; }`;

function page(title, body) {
  return `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>${title}</title><style>${STYLE}</style></head>
<body>${body}</body>
</html>`;
}

const LOGIN = `
<header>
  <svg role="img" aria-label="Shop logo" width="24" height="24"><circle cx="12" cy="12" r="10"/></svg>
  <a href="/about">About us</a>
  <a href="/about#help" class="shout">Help</a>
</header>
<h1>Welcome</h1>
<form method="post" action="/login">
  <label for="username">Username</label>
  <input id="username" name="username" data-testid="username">
  <input name="password" type="password" placeholder="Password">
  <label><input type="checkbox" name="remember"> Remember me</label>
  <input type="hidden" name="token" value="form-token">
  <button type="submit" data-testid="sign-in">Sign in</button>
  <button type="button" id="register" disabled>Register</button>
  <button type="button">Forgot password?</button>
</form>
<div class="promo">
  <button id="offer" onclick="this.textContent = 'Claimed'">Claim offer</button>
  <div class="overlay" id="overlay">Loading</div>
</div>
<p>It's the "best"&nbsp;shop<br>in town</p>
<button id="admin" style="display: none">Admin</button>`;

const ROWS = [...PRODUCTS, ...PRODUCTS.map(({ name, price }) => ({ name: `Spare ${name}`, price }))].map((product) => `
  <tr>
    <td><input type="checkbox" name="compare"></td>
    <td class="name">${product.name}</td>
    <td class="price">${product.price}</td>
    <td><button class="add" onclick="add(this)">Add</button></td>
  </tr>`);

const CATALOGUE = `
<header>
  <a href="/">Sign out</a>
  <a href="/about">About us</a>
  <button aria-label="Cart"><svg width="16" height="16"><rect width="16" height="16"/></svg></button>
  <span data-testid="cart-count">Cart: 0</span>
  <select name="sort" aria-label="Sort by"><option>Name</option><option>Price</option></select>
</header>
<h1>Products</h1>
<table id="products">${ROWS.join("")}</table>
<p id="end">That is everything</p>
<script>
  const cart = [];
  function add(button) {
    const name = button.closest("tr").querySelector(".name").textContent;
    if (!confirm("Add " + name + " to the cart?")) return;
    cart.push(name);
    // The raw "<" keeps this page's source from passing for XML.
    if (0 < cart.length) document.querySelector("[data-testid=cart-count]").textContent = "Cart: " + cart.length;
  }
</script>`;

const ABOUT = `
<h1>About us</h1>
<p id="help">We sell things for bikes &amp; tents.</p>
<a href="/">Home</a>`;

export const PAGES = {
  "/": page("Sign in", LOGIN),
  "/products": page("Products", CATALOGUE),
  "/about": page("About us", ABOUT),
};
