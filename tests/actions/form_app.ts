// An Android form on a mock server, with the tools attached. Its fields keep what is typed into them.
import { elementReference, webDriverError } from "../support/mock.ts";
import { android, strip, widget } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";

export const FIELDS = {
  first_name: "First name",
  last_name: "Last name",
  email: "Email",
  street: "Street",
  city: "City",
  phone: "Phone",
};

function buildControls() {
  return {
    ...Object.fromEntries(Object.entries(FIELDS).map(([id, hint]) => [id, { type: "EditText", hint, text: "" }])),
    pin: { type: "EditText", hint: "PIN", password: true, text: "" },
    news: { type: "CheckBox", text: "Send me news", checkable: true, checked: false },
    save: { type: "Button", text: "Save" },
    dead: { type: "Button", text: "Help" },
    row_17: { type: "Button", text: "Morning" },
    status: { type: "TextView", text: "Not saved" },
  };
}

/**
 * `controls` has each control's attributes by its id. `format` may rewrite what is typed, and `onAction` runs for each
 * click, clear and text that the app receives. `actions` lists those as "click save".
 */
export async function startFormApp(options = {}) {
  const tools = await onMock(options);
  const { mock } = tools;
  const app = { ...tools, controls: buildControls(), actions: [], format: (text) => text, onAction() {} };
  const topOf = (id) => 100 + Object.keys(app.controls).indexOf(id) * 120;
  const draw = ([id, { type, text, ...attrs }]) =>
    widget(type, { id, y: topOf(id), text: attrs.password ? "•".repeat(text.length) : text, ...attrs });
  const idInPath = ({ path }) => path.split("/").at(-2);

  mock.on("GET ~/source", () => android(Object.entries(app.controls).map(draw)));
  mock.on("POST ~/element", ({ body: { value } }) => {
    const [id] = Object.entries(app.controls)
      .find(([id, { text }]) => new RegExp(`id/${id}\\b`).test(value) || value.includes(`@text="${text}"`)) ?? [];
    return id ? elementReference(id) : webDriverError(404, "no such element");
  });
  mock.on("GET ~/element/*/rect", (request) => strip(topOf(idInPath(request))));
  const handlers = {
    click(control, id) {
      if (control.checkable) control.checked = !control.checked;
      if (id === "save" || id === "row_17") app.controls.status.text = `Saved by ${control.text}`;
    },
    clear: (control) => control.text = "",
    value: (control, _, { text }) => control.text = app.format(text),
  };
  for (const [route, handle] of Object.entries(handlers)) {
    mock.on(`POST ~/element/*/${route}`, (request) => {
      const id = idInPath(request);
      app.actions.push(`${route} ${id}`);
      handle(app.controls[id], id, request.body);
      return app.onAction(`${route} ${id}`);
    });
  }
  app.restart = () => Object.assign(app, { controls: buildControls(), actions: [] });
  return app;
}
