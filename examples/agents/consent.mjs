// A browser command for `tuiharness agent login --browser "node consent.mjs"`. It opens the consent page
// in Chromium, clicks its button, and prints the URL that the provider redirects to.
//
// CHROMIUM is the browser's path, and CHROMIUM_PROFILE a profile that is signed in to the provider.

import { once } from "node:events";
import { chromium } from "playwright-core";

const consentPage = process.argv.at(-1);
const listener = new URL(consentPage).searchParams.get("redirect_uri");
const browser = await chromium.launchPersistentContext(process.env.CHROMIUM_PROFILE ?? "", {
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: process.argv.slice(2, -1),
});
try {
  const page = await browser.newPage();
  // page.route would miss a redirect that the provider's server makes.
  const devtools = await browser.newCDPSession(page);
  await devtools.send("Fetch.enable", { patterns: [{ urlPattern: `${listener}*` }] });
  const redirected = once(devtools, "Fetch.requestPaused");
  const consent = async () => {
    await page.goto(consentPage);
    await page.getByRole("button", { name: /^(authorize|allow|approve|continue)/i }).click();
    return redirected;
  };
  // A provider that remembers an earlier consent redirects at once.
  const [{ request }] = await Promise.race([redirected, consent()]);
  console.log(request.url);
} finally {
  await browser.close();
}
