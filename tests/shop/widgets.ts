// Pages that stack layers and build controls as UI libraries do, with no library. Each logs what it receives in `log`.

const page = (style, body) =>
  `<!doctype html><meta charset="utf-8"><title>Widgets</title>
  <style>body { margin: 0 } .fill { position: fixed; inset: 0 } .solid { background: white } ${style}</style>
  <script>log = []</script>${body}`;

/** The current page comes first in the markup, and the previous page takes no taps. */
const pages = page(
  ".arrow::before { content: '<'; padding: 12px } .toast { position: fixed; z-index: 3; top: 50%; pointer-events: none }",
  `<p class="toast">Copied</p>
  <div class="fill solid" style="z-index: 2">
    <a class="nav arrow"></a><x-back-button>Up</x-back-button><span id="scripted">Scripted</span>
    <button onclick="log.push('current')">Save</button>
    <p style="opacity: 0; pointer-events: none">Faded title</p>
  </div>
  <div class="fill solid" id="previous" style="pointer-events: none; overflow: auto">
    <p>Old text</p><button>Save</button><button>Old button</button><button style="margin-top: 2000px">Old footer</button>
  </div>
  <script>scripted.onclick = () => {}</script>`,
);

const dialog = page(
  ".panel { position: fixed; inset: 40% 30% } header { position: fixed; inset: 0 0 auto; height: 40px }",
  `<button>Under the header</button><header class="solid">Header</header>
  <div class="fill solid" style="z-index: -1"></div>
  <main style="position: absolute; inset: 50px 0 0">
    <p>Basket</p><button onclick="log.push('pay')">Pay</button><button onclick="layer.hidden = false">Open</button>
    <iframe srcdoc="<button>Framed</button>"></iframe>
  </main>
  <div id="layer" hidden>
    <div class="fill" style="background: #0006"></div>
    <div class="panel solid"><p>Sure?</p><button onclick="layer.hidden = true">Close</button></div>
  </div>`,
);

const popupOverModal = page(
  "",
  `<button>Pay</button>
  <div class="fill" aria-modal="true" style="background: #0006"><button style="margin: 200px">Fruit</button></div>
  <button style="position: fixed; top: 300px" onclick="this.remove()">Apple</button>`,
);

const toggles = page(
  `.switch { position: relative; display: inline-block; width: 50px; height: 30px }
  .switch > *, .over { position: absolute; left: 0; top: 0; width: 50px; height: 30px; margin: 0 }
  .row { position: relative; height: 30px; padding-left: 60px }`,
  `<div><span>Wi-Fi</span> <span class="switch" onclick="wifi.click()"><input type="checkbox" id="wifi" onclick="event.stopPropagation()"><i></i></span></div>
  <label><input type="checkbox" id="news" hidden>News</label>
  <div class="row"><input type="checkbox" id="wide" class="over"><i class="over"></i>Wide</div>
  <div class="row"><input type="checkbox" id="blocked" class="over"><button class="over" onclick="log.push('delete')">Delete</button></div>
  <span class="switch"><input type="checkbox" id="shared"><button style="left: 15px; width: 20px" onclick="log.push('remove')">×</button></span>
  <div><input type="checkbox" id="terms" hidden><label for="terms"><a href="#" onclick="log.push('link')">Terms of sale</a></label></div>
  <label style="display: inline-block"><input type="checkbox" id="rules" hidden>I accept <a href="#" onclick="log.push('link')">all the rules of the house</a></label>
  <div role="checkbox" aria-checked="false" style="width: 60px; cursor: pointer" onclick="this.ariaChecked = true"><input type="checkbox" hidden>Spicy</div>
  <script>wide.nextSibling.addEventListener("click", () => wide.click())</script>`,
);

const segments = page(
  "",
  `<p><button class="tab tab-active">Day</button><button class="tab">Week</button></p>
  <p><button class="x1">List</button><button class="x2">Map</button></p>
  <p><button style="color: red">Miles</button><button>Metres</button></p>
  <button onclick="this.className = 'has-focus'; this.style.color = 'red'">Dead</button>
  <div style="height: 40px; overflow: auto"><button onclick="saved.textContent = 'Saved'">Save</button><p id="saved" style="margin-top: 99px"></p></div>
  <script>
    for (const { children: [first, second] } of document.querySelectorAll("body > p")) {
      second.addEventListener("click", () => {
        [first.className, second.className] = [second.className, first.className];
        [first.style.color, second.style.color] = [second.style.color, first.style.color];
      });
    }
  </script>`,
);

const sliders = page(
  "[role=slider] { width: 30px; height: 30px } .track { position: relative; width: 300px; height: 20px; cursor: pointer }",
  `<span id="caption">Brightness</span>
  <div role="slider" id="keys" tabindex="0" aria-labelledby="caption" aria-valuenow="20"></div>
  <div role="slider" id="reversed" tabindex="0" aria-label="Balance" aria-valuenow="20"></div>
  <div role="slider" tabindex="0" aria-label="Stuck" aria-valuenow="20" onclick="log.push('stuck')"></div>
  <div><div>Weight</div><div class="track"><input type="range" id="weight" max="10" value="2" hidden></div></div>
  <button style="position: relative; left: 270px; top: -20px" onclick="log.push('delete')">Delete</button>
  <script>
    for (const [slider, step] of [[keys, 5], [reversed, -5]]) {
      slider.onkeydown = ({ key }) => slider.ariaValueNow = Number(slider.ariaValueNow) + (key === "ArrowRight" ? step : -step);
    }
    weight.parentNode.addEventListener("pointerdown", ({ offsetX }) => weight.value = Math.round(offsetX / 30));
  </script>`,
);

/** The page has a "Sea" of its own, which is no option of the list. */
const selects = page(
  "",
  `<label><input type="radio" onclick="log.push('page')">Sea</label><label><input type="radio" onclick="log.push('page')">Moon</label>
  <div role="combobox" id="view" aria-label="View" onclick="list.hidden = false">Street</div>
  <div id="list" hidden>
    <div style="height: 60px; overflow: auto" onclick="chosen = event.target.textContent">
      <p role="option">Street</p><p role="option">Twin</p><p role="option">Twin</p><p role="option">Sea view</p><p role="option">Sea</p>
    </div>
    <button onclick="log.push('cancel')">Cancel</button><button onclick="view.textContent = chosen; list.hidden = true">OK</button>
  </div>
  <select aria-label="Size"><option>Small</option></select>
  <x-field></x-field><input id="portions" value="2" onblur="this.value ||= 1">
  <script>
    customElements.define("x-field", class extends HTMLElement {
      connectedCallback() { this.innerHTML = "<label>Coupon <input></label>"; }
      get childNodes() { return []; }
    });
  </script>`,
);

const PAGES = { pages, dialog, popupOverModal, toggles, segments, sliders, selects };

export function startWidgetSite() {
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) => new Response(PAGES[new URL(url).pathname.slice(1)], { headers: { "content-type": "text/html" } }),
  );
  return { url: `http://127.0.0.1:${server.addr.port}`, [Symbol.asyncDispose]: () => server.shutdown() };
}
