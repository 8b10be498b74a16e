import { Html } from "./markup.ts";

export const STYLE: Html = new Html(`
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --well: #f1f3f6; --line: #dfe3e9; --ink: #1a2130;
  --faint: #5a6577; --bad: #b42318; --bad-wash: #fdecea; --good: #0b6b3a; --good-wash: #e4f6ec; --warn: #8a5200;
  --warn-wash: #fdf2dc; --link: #1d4fc4; }
@media (prefers-color-scheme: dark) {
  :root { --page: #11151c; --card: #1a202a; --well: #232b37; --line: #323c4b; --ink: #e8ecf2; --faint: #9ca8ba;
    --bad: #ff958a; --bad-wash: #41211f; --good: #79dba5; --good-wash: #163526; --warn: #f2c36b; --warn-wash: #3a2e14;
    --link: #93b4ff; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1080px; padding: 32px 20px 56px; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 30px; line-height: 1.2; letter-spacing: -0.02em; }
h2 { margin: 36px 0 2px; font-size: 19px; }
h3 { margin: 0; font-size: 18px; line-height: 1.3; }
h4 { margin: 20px 0 6px; color: var(--faint); font-size: 12px; letter-spacing: 0.05em; text-transform: uppercase; }
p { margin: 6px 0; }
a { color: var(--link); text-decoration: none; }
code { font: 13px/1.45 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
.faint, footer, figcaption { color: var(--faint); font-size: 13px; }
footer { margin-top: 36px; }
.warning { padding: 8px 12px; border-radius: 8px; background: var(--warn-wash); color: var(--warn); }
.tag { display: inline-block; padding: 1px 9px; border-radius: 99px; background: var(--well); color: var(--faint);
  font-size: 12.5px; font-weight: 600; white-space: nowrap; }
.tag.bad { background: var(--bad-wash); color: var(--bad); }
.tag.good { background: var(--good-wash); color: var(--good); }
nav, article, details { margin-top: 20px; border: 1px solid var(--line); border-radius: 12px; background: var(--card); }
nav a { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px; padding: 10px 20px; }
nav a + a { border-top: 1px solid var(--line); }
nav a:hover .name { text-decoration: underline; }
nav .name { flex: 1 1 240px; font-weight: 550; }
article { display: grid; grid-template-columns: minmax(0, 1fr); gap: 28px; padding: 22px 20px; }
article.tall { grid-template-columns: minmax(0, 1fr) 230px; }
article.wide { grid-template-columns: minmax(0, 1fr) 420px; }
article header { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 10px; }
.cause { margin: 12px 0; font-size: 16px; }
.locator { display: grid; grid-template-columns: 84px minmax(0, 1fr); align-items: baseline; margin-top: 4px;
  padding: 8px 12px; border-radius: 8px; background: var(--well); }
.locator b { font-size: 12.5px; }
.locator code { user-select: all; }
.locator.bad { background: var(--bad-wash); } .locator.bad b { color: var(--bad); }
.locator.good { background: var(--good-wash); } .locator.good b { color: var(--good); }
ol { margin: 0; padding: 0; list-style: none; }
li { display: grid; grid-template-columns: 60px minmax(0, 1fr); align-items: baseline; padding: 4px 0;
  border-top: 1px solid var(--line); }
li time { color: var(--faint); font-size: 12.5px; font-variant-numeric: tabular-nums; }
li em { color: var(--warn); font-style: normal; font-weight: 600; }
li.failed code, li.failed em { color: var(--bad); }
figure { margin: 0; }
.shot { position: relative; overflow: hidden; border: 1px solid var(--line); border-radius: 10px; }
.shot img { display: block; width: 100%; height: auto; }
.box { position: absolute; outline: 3px solid #f08c00; border-radius: 3px; box-shadow: 0 0 0 9999px #0004; }
.box.good { outline-color: #12b76a; }
figcaption { margin-top: 6px; }
details { margin-top: 8px; }
details article { margin: 0; border: 0; padding-top: 4px; }
summary { padding: 10px 20px; cursor: pointer; }
@media (max-width: 760px) {
  body { padding: 20px 12px 40px; }
  article.tall, article.wide { grid-template-columns: minmax(0, 1fr); gap: 18px; padding: 16px 14px; }
  article.tall figure { width: 220px; margin: 0 auto; }
  nav a, summary { padding: 10px 14px; }
  .locator { grid-template-columns: minmax(0, 1fr); }
}
`);
