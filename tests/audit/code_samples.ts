// A small file of test code in each language that the audit reads.

/** Each sample has the locator that the app update breaks, and a helper or a concatenated string. */
export const SAMPLES = {
  "Page.java": `class Page { static final String APP = "shop:id/"; @AndroidFindBy(id = "pay") WebElement pay;
    By row(int n) { return By.xpath(String.format("//*[@index='%d']", n)); } By help = AppiumBy.id(APP + "help"); }`,
  "Page.kt": `const val APP = "shop:id/"\nclass Page { val pay = By.id("pay")
    fun tap(id: String) = driver.findElement(By.id("\${APP}$id")).click()\n fun help() = tap("help") }`,
  "Page.cs": `class Page { const string App = "shop:id/"; By Pay => By.Id(@"pay");
    void Tap(string id) { driver.FindElement(MobileBy.Id($"{App}{id}")).Click(); } void Help() { Tap("help"); } }`,
  "page.py": `APP = "shop:id/"\nPAY = (By.ID, "pay")\ndef tap(id):\n    driver.find_element(By.ID, f"{APP}{id}")
tap("help")\nROW = (By.XPATH, "//*[@text='%s']" % "Pay")\n`,
  "page.js": "const APP = 'shop:id/';\nconst tap = (id) => $(`id=${APP}${id}`).click();\ntap('help');\n$('id=pay');",
  "page.ts": "export class Page { get pay(): El { return $(isAndroid ? 'id=pay' : '~pay'); } rows = $$(`//*` as Q); }",
  "page.rb": `APP = "shop:id/"\ndef tap(id)\n  find_element(:id, "#{APP}#{id}")\nend\ntap('help')\nPAY = { id: "pay" }`,
  "page.robot": "*** Variables ***\n${APP}    shop:id/\n&{ON}    pay=id=pay\n*** Test Cases ***\nPay\n" +
    "    Click Element    ${ON.pay}\n    Click Element\n    ...    id=${APP}help\n",
  "page.yaml": "pay: &pay {by: id, value: pay}\nagain: *pay\nhelp:\n  - \"xpath=//*[@text='Help']\"\n",
  "page.json": '{"pay": {"by": "id", "value": "pay"}, "rows": ["xpath=//*[@text=\\"Help\\"]"]}',
  "page.properties": "# Cart\npay = id=pay\nhelp : xpath=//*[@text='H\\u0065lp']\\\n  /..\n",
};
