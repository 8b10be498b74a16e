import { android, project, UPDATE } from "../audit/support.ts";
import { runCli } from "../support/mcp.ts";
import { snapshotTest } from "../support/snapshot.ts";

const receipt = (text) =>
  android({ type: "TextView", text: "Your order" }, { type: "TextView", id: "result", text }, {
    type: "TextView",
    text: "Thank you",
  });

const FILES = {
  ...UPDATE,
  "cart_page.py": `from appium.webdriver.common.appiumby import AppiumBy

TITLE = (AppiumBy.ID, "title")
PAY = (AppiumBy.ID, "pay")
FIRST = (AppiumBy.XPATH, "//android.widget.Button[1]")
ANY = (AppiumBy.CLASS_NAME, "android.widget.Button")
SLIP = (AppiumBy.XPATH, "//*[@text='Pay'")
ROW = (AppiumBy.XPATH, "//*[@text='%s']")

def tap(name):
    driver.find_element(AppiumBy.ID, "shop:id/" + name).click()

tap("help")
`,
  "old/receipt.xml": receipt("Payment successful"),
  "new/receipt.xml": receipt("Payment failed"),
  "receipt_page.py": `PAID = (By.XPATH, '//*[@text="Payment successful"]')\n`,
  "Other.swift": "",
  "../flawed.xml": android({ type: "ImageButton", id: "share" }, { id: "go", text: "Next" }, {
    id: "go",
    text: "Back",
  }),
};

snapshotTest("auditing", async (note) => {
  using folder = project(FILES);
  const onUpdate = "audit tests --screens new --baseline old";
  for (
    const command of [
      onUpdate,
      `${onUpdate} --format patch --strict`,
      `${onUpdate} --format patch --update-text`,
      `${onUpdate} --json`,
      "audit tests/cart_page.py",
      "audit new",
      "audit",
      "audit nowhere",
      "audit tests --format xml",
      "lint flawed.xml old/a.xml",
      "lint flawed.xml --json",
    ]
  ) {
    const { code, stdout, stderr } = await runCli(command.split(" "), { cwd: folder.path });
    note(`${command} exits ${code}`, stdout + (stderr && `[standard error]\n${stderr}`));
  }
});
