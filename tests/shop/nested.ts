// Pages that put frames and shadow roots inside one another, and controls that cannot be set by typing.

/** Adds pages to two sites with different origins. Each site shows the other's pages in frames. */
export function addNestedPages(site, otherSite) {
  Object.assign(site.pages, {
    "/nested": [
      "Nested",
      `
      <button id="same">Same</button><a href="/values" target="_blank">Open values</a>
      <iframe id="near" src="/near" width="500" height="300"></iframe>
      <iframe name="far" src="${otherSite.url}/long"></iframe>
      <x-list id="list"><b slot="title">Fruit</b>Ripe today<i slot="nowhere">Unslotted</i></x-list>
      <script>
        customElements.define("x-list", class extends HTMLElement {
          connectedCallback() {
            this.attachShadow({ mode: "open" }).innerHTML = \`<slot name="title">Untitled</slot>
              <button onclick="this.after('Eaten')"><slot></slot></button><button id="same">Same</button>
              <div><p><span></span></p><div><p></p></div></div><p></p>
              <input type="password" value="CANARY-shadow">
              <div style="height:60px;overflow:auto"><p>Apple</p><p style="margin-top:150px">Quince</p></div>
              <iframe height="50" src="${otherSite.url}/leaf"></iframe>\`;
          }
        });
      </script>`,
    ],
    "/low": ["Low", `<p style="margin-bottom:900px">Top</p><iframe src="${otherSite.url}/long"></iframe>`],
    "/near": [
      "Near",
      `
      <button id="same">Same</button><button onclick="window.open('/values', '', 'width=400'); this.after('Waiting')">Pop up</button>
      <input type="password" value="CANARY-near"><iframe id="inner" src="${otherSite.url}/middle" width="400" height="230"></iframe>`,
    ],
    "/deepest": [
      "Deepest",
      `<input id="deep" placeholder="Deep" onkeydown="event.key === 'Enter' && this.after('Entered')">`,
    ],
    "/values": [
      "Values",
      `
      <select id="size"><option value="s">Small<option value="xl">Large XL<option value="l">Large<option disabled>Huge</select>
      <select id="extras" multiple><option>Ice<option>Lemon<option>Mint</select>
      <input id="day" type="date" value="2020-02-02"><input id="time" type="time"><input id="moment" type="datetime-local">
      <input id="month" type="month"><input id="week" type="week"><input id="tip" type="range" step="5">
      <input id="tint" type="color"><input id="fixed" type="date" readonly><input id="ask" type="date" onchange="confirm('That day?')">
      <button onclick="said.textContent = 'Hello ' + prompt('Name?')">Greet</button>
      <button onclick="said.textContent = 'Counted'">Count</button>
      <button onclick="said.textContent = 'Sure: ' + confirm('Sure?')">Ask</button><p id="said"></p>
      <script>events = []; oninput = onchange = ({ type, target }) => events.push(type + " " + target.id)</script>`,
    ],
  });
  Object.assign(otherSite.pages, {
    "/middle": [
      "Middle",
      `
      <button id="same">Same</button><button onclick="this.after('Paid: ' + confirm('Pay?'))">Pay</button>
      <button ondblclick="this.after('Twice')">Double</button><input type="password" value="CANARY-far">
      <iframe id="back" src="${site.url}/deepest"></iframe>`,
    ],
    "/long": ["Long", `<p>First line</p><p style="margin-top:300px">Last line</p>`],
    "/leaf": ["Leaf", `<button onclick="this.after('Fallen')">Leaf</button>`],
  });
}
