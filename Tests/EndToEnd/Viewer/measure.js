"use strict";

// Usage: node measure.js FOLDER
// Prints the seconds in which the viewer opens at its first test's last step, and the peak bytes of its page's process.
const fs = require("fs");
const path = require("path");
const { pathToFileURL } = require("url");
const { Browser } = require("./browser");

const browser = new Browser();

async function measure() {
  await browser.open(pathToFileURL(path.resolve(process.argv[2], "index.html")).href);
  await browser.evaluate("location.hash = linkTo(run.tests[0], run.tests[0].steps)");
  await browser.until("document.querySelector('#steps [aria-current]') && frame.complete");
  const seconds = (await browser.evaluate("performance.now()")) / 1000;
  Object.assign(browser, { session: undefined });
  const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
  const peaks = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => fs.readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]);
  console.log(seconds, Math.max(...peaks) * 1024);
}

measure().finally(() => browser.close());
