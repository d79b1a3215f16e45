// Uses a report's page in Chromium, and prints what it shows. Run it where Playwright is installed.
//
//   use-page.mjs CHROMIUM PAGE FILTER [SCREENSHOT]
import { createRequire } from "node:module";

const { chromium } = createRequire(`${process.cwd()}/`)("playwright-core");
const [executablePath, file, filter, screenshot] = process.argv.slice(2);

const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, offline: true });
const troubles = [];
page.on("pageerror", (error) => troubles.push(error.message));
page.on("console", (message) => troubles.push(message.text()));
page.on("dialog", (dialog) => troubles.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
await page.goto(`file://${file}`);
if (screenshot) await page.screenshot({ path: screenshot, fullPage: true });

const names = () => page.locator("#regions tbody td:first-child").allTextContents();
const first = await names();
await page.locator("#regions th", { hasText: "region" }).click();
const byName = await names();
await page.locator("#regions").evaluate((box) => {
  box.scrollTop = box.scrollHeight;
  box.onscroll(); // the browser's own event comes a frame later
});
const scrolled = (await names()).length;
await page.fill("#filter", filter);
await page.locator("#regions tbody tr").first().click();

const result = {
  first,
  byName,
  scrolled,
  filtered: await names(),
  text: await page
    .locator("body > :not(script)")
    .evaluateAll((all) => all.map((part) => part.textContent).join("\n")),
  charts: await page.locator("#detail canvas").count(),
  injected: await page.locator("img, iframe, svg").count(),
  troubles,
};
console.log(JSON.stringify(result));
await browser.close();
