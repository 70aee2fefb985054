// Opens a page in Firefox over WebDriver BiDi, and prints its console until this program is ended.
// Usage: node firefox.mjs FIREFOX URL
import puppeteer from "puppeteer-core";

const [executablePath, url] = process.argv.slice(2);
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath,
  headless: false, // keys come through the X server, since only those have a layout
  defaultViewport: null,
  timeout: 120_000,
  args: ["--width=960", "--height=600"],
  extraPrefsFirefox: { "webgl.force-enabled": true }, // a virtual display draws in software
});
const [page] = await browser.pages();
page.on("console", (message) => console.log(message.text()));
page.on("pageerror", (error) => console.log(`uncaught: ${error.message}`));
await page.goto(url, { timeout: 120_000 });
console.log(`opened in ${await browser.version()}`);

// The keyboard starts in the address bar, so the script needs to know where on the screen to click.
const field = await page.waitForSelector("#name", { visible: true, timeout: 120_000 });
await page.waitForSelector("#progress", { hidden: true, timeout: 300_000 }); // the form moves as that goes
const place = await field.evaluate((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [mozInnerScreenX + x + width / 2, mozInnerScreenY + y + height / 2].map(Math.round).join(" ");
});
console.log(`the name is asked at ${place}`);
