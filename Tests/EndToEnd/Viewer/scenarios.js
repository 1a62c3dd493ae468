"use strict";

// Usage: node scenarios.js SCENARIO FOLDER SCREENSHOTS
const assert = require("assert");
const fs = require("fs");
const path = require("path");
const { pathToFileURL } = require("url");
const { Browser } = require("./browser");

const [name, folder, screenshots] = process.argv.slice(2);
const page = pathToFileURL(path.join(folder, "index.html")).href;
const browser = new Browser();
const shoot = (suffix) => browser.screenshot(path.join(screenshots, `${name}-${suffix}.png`));
const picture = "document.getElementById('frame')";
const transform = () => browser.evaluate("document.getElementById('sheet').style.transform");
const currentStep = async () => parseInt(await browser.text("#position"), 10);

// Tests/run.sh puts it there.
const axe = fs.readFileSync(path.join(__dirname, "../../../.build/axe/axe_playwright_python/axe.min.js"), "utf8");

async function checkAccessibility() {
  await browser.evaluate(`${axe}; undefined`);
  for (let turn = 0; turn < 2; turn += 1) {
    await browser.evaluate("theme.click(); window.axeResult = undefined; axe.run().then((result) => (axeResult = result)); undefined");
    await browser.until("window.axeResult");
    const violations = await browser.evaluate(`axeResult.violations
      .filter(({ impact }) => ["serious", "critical"].includes(impact))
      .map(({ id, nodes }) => [document.documentElement.dataset.theme, id, nodes[0].target, nodes[0].failureSummary].join(" "))`);
    assert.deepStrictEqual(violations, []);
  }
}

const visibleSteps = () =>
  browser.evaluate("[...steps.children].map((item) => Number(item.dataset.step))");

async function atStep(step) {
  const file = `${String(step).padStart(4, "0")}.svg`;
  await browser.until("document.querySelector('#steps [aria-current]')");
  await browser.until(`${picture}.src.endsWith("${file}") && ${picture}.complete && ${picture}.naturalWidth`);
  assert.strictEqual(await currentStep(), step);
}

async function openFinding(index = 1) {
  const selector = `.finding:nth-of-type(${index}) h3 a`;
  const step = Number(await browser.evaluate(`document.querySelector("${selector}").hash.match(/step=(\\d+)/)[1]`));
  await browser.click(selector);
  await atStep(step);
  assert.match(await browser.text("#steps [aria-current]"), /LEAK/);
  return step;
}

const scenarios = {
  async advice() {
    const shown = () => browser.count(".finding:not([hidden])");
    const total = await shown();
    assert.doesNotMatch(await browser.evaluate("[...overview.querySelectorAll('h3, p')].map((part) => part.textContent).join()"), /`/);
    await browser.evaluate(`{ const kind = document.getElementById("finding-kind");
      kind.value = "retained"; kind.dispatchEvent(new Event("input", { bubbles: true })); }`);
    assert.strictEqual(await shown(), await browser.count('.finding[data-kind="retained"]'));
    assert.ok((await shown()) < total);
    await browser.click("#finding-text");
    await browser.send("Input.insertText", { text: "CombineSubscriptionScreen" });
    assert.strictEqual(await browser.text("#finding-count"), `1 of ${total}`);

    const card = ".finding:not([hidden])";
    const isUnfolded = () => browser.evaluate(`document.querySelector("${card} .inside").checkVisibility()`);
    assert.strictEqual(await isUnfolded(), false);
    await browser.click(`${card} .unfold`);
    assert.strictEqual(await isUnfolded(), true);
    assert.match(await browser.text(`${card} .inside`), /Sink.receive/);
    await browser.evaluate("navigator.clipboard.writeText = async (text) => void (window.copied = text); undefined");
    await browser.click(`${card} .copy`);
    await browser.until("window.copied");
    assert.match(await browser.evaluate("window.copied"), /^[0-9a-f]{12} {2}# CombineSubscriptionScreen is kept alive/);
    await shoot("findings");
    await checkAccessibility();

    await browser.click(`${card} h3 a`);
    await browser.until(`/^CombineSubscriptionScreen#1/.test(details.textContent) && ${picture}.complete`);
    assert.strictEqual(await browser.count('#regions [data-node="CombineSubscriptionScreen#1"][aria-pressed="true"]'), 1);
    await shoot("leak");
    const stageWidth = () => browser.evaluate("stage.clientWidth");
    const besideDetails = await stageWidth();
    await browser.press("Home");
    await atStep(1);
    assert.ok((await stageWidth()) > besideDetails + 150, "the empty pane gives its room to the picture");
    await shoot("start");
  },

  async shop() {
    assert.match(await browser.text(".finding .suspect"), /^CatalogCoordinator.childCoordinators$/);
    assert.match(await browser.text("#overview table"), /ProfileCoordinator1 of 4swipe back/);
    assert.match(await browser.text(".finding mark"), /addChild\(profile\)/);
    await shoot("findings");
    await checkAccessibility();
    await browser.click("#only-leaks");
    assert.strictEqual(await browser.count("#tests a"), 1);
    await browser.click("#only-leaks");
    await browser.press("/");
    await browser.send("Input.insertText", { text: "opens followers" });
    assert.strictEqual(await browser.count("#tests a"), 2);

    const leak = await openFinding();
    assert.match(await browser.text("#details"), /ProfileCoordinator#1orphaned.*Child of CatalogCoordinator#1.*CatalogCoordinator.swift:\d+/);
    assert.strictEqual(await browser.count("#lifetimes .bar.leaked"), 1);
    await shoot("leak");
    await checkAccessibility();
    await browser.press("ArrowLeft");
    await atStep(leak - 1);
    await browser.click('#regions [data-node="ProfileScreen#1"]');
    await browser.until("/ProfileScreen#1.*Shown.*Owned by ProfileCoordinator#1.*Left: back button.*Freed/.test(details.textContent)");
    await shoot("screen");
    const link = await browser.evaluate("permalink.href");
    await browser.press("Home");
    await atStep(1);
    await browser.press("l");
    await atStep(leak);

    await browser.open(link);
    await atStep(leak - 1);
    assert.match(await browser.text("#details h3"), /ProfileScreen#1/);
    const fitted = await transform();
    await browser.press("+");
    const zoomed = await transform();
    await browser.drag("#stage", 80);
    assert.strictEqual(new Set([fitted, zoomed, await transform()]).size, 3);
    await browser.press("0");
    assert.strictEqual(await transform(), fitted);
    await browser.press(" ");
    await browser.until(`parseInt(position.textContent) > ${leak}`);
    await browser.click("#flows-link");
    await browser.until(`${picture}.src.endsWith("flows.svg") && ${picture}.complete && play.textContent === "Play"`);
    await shoot("flows");
    await checkAccessibility();

    await browser.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: "dark" }] });
    await browser.open(page);
    for (let tabs = 0; !(await browser.evaluate("Boolean(document.activeElement.closest('.finding'))")); tabs += 1) {
      assert.ok(tabs < 20, "the keyboard reaches the first finding");
      await browser.press("Tab");
    }
    await browser.press("Enter");
    await atStep(leak);
    assert.strictEqual(await browser.evaluate("getComputedStyle(document.body).backgroundColor"), "rgb(21, 24, 28)");
    await shoot("dark");
  },

  async diff() {
    assert.match(await browser.text(".finding h3"), /orphanednew$/);
    assert.match(await browser.text("#overview"), /the builds part at step/);
    await openFinding();
    assert.match(await browser.text("#steps"), /remove child ProfileCoordinatoronly in baseline/);
    await shoot("leak");
    await checkAccessibility();
  },

  async source() {
    const hostile = '    open("</script><img src=x onerror=alert(1)>") // ``` \\u{1b}[31m \\u{202e}\n';
    assert.strictEqual(await browser.text(".finding mark"), hostile);
    await browser.click(".finding h3 a");
    await atStep(6);
    assert.match(await browser.text("#steps [aria-current]"), /LEAK/);
    assert.strictEqual(await browser.text("#code mark"), hostile);
    assert.match(await browser.text("#holders"), /^Root#1 Root.children$/);
    await browser.click("#holders a");
    await browser.until("/^Root#1/.test(details.textContent) && held.textContent === 'Profile#1 Root.children'");

    assert.deepStrictEqual(await visibleSteps(), [2, 5, 6]);
    await browser.click("#all-steps");
    await browser.until("steps.children.length > 3");
    assert.deepStrictEqual(await visibleSteps(), [1, 2, 3, 4, 5, 6]);
    await browser.click("#all-steps");
    await browser.press("ArrowLeft");
    await atStep(5);
    assert.deepStrictEqual(await visibleSteps(), [2, 3, 4, 5, 6]);
    await browser.click('#regions [data-node="ProfileScreen#1"]');
    await browser.until("/^Owned by Profile#1: ./.test(document.getElementById('reason').textContent)");
    assert.strictEqual(await browser.text("#holders"), "Stack#1 contains");

    await browser.press("ArrowLeft");
    await atStep(4);
    assert.match(await browser.text("#frames"), /^Root.<b>open<\/b>\(\)Root.swift:12Tests.leaky/);
    await browser.click("#frames li:nth-child(2) button");
    assert.strictEqual(await browser.text("#code mark"), "let line3 = 3\n");
    await browser.click("#frames li:nth-child(3) button");
    assert.match(await browser.text("#code"), /^Gone.swift is missing/);
    assert.strictEqual(await browser.count("main img, main b, main script"), 1);

    await browser.click("#tests li:nth-child(2) a");
    await browser.until("!missing.hidden && scrubber.max === '8'");
    assert.match(await browser.text("#lifetimes"), /Profile#1freed at 8/);
    await browser.click('#steps [data-step="5"] a');
    await browser.press("ArrowLeft");
    await browser.until("document.querySelector('#code mark')");
    await shoot("no-pictures");
    await checkAccessibility();
  },

  async manual() {
    await shoot("findings");
    const open = async (subject) => {
      await browser.click("#home");
      await browser.until("!overview.hidden");
      return openFinding(1 + (await browser.evaluate(`run.sections[0].cards.findIndex(({ finding }) => finding.subject === "${subject}")`)));
    };
    const leak = await open("ProfileCoordinator");
    assert.match(await browser.text("#code mark"), /children.append\(profile\)/);
    await browser.press("ArrowLeft");
    await atStep(leak - 1);
    assert.match(await browser.text("#frames"), /^ProfileCoordinator.start\(\).*HomeCoordinator.showProfile\(\).*ProfileTests/);
    assert.match(await browser.text("#code mark"), /pushViewController/);
    await shoot("base-class");
    await open("ChatFlow");
    assert.match(await browser.text("#code mark"), /for await/);
    assert.match(await browser.text("#holders"), /ChatFlow.start\(\)/);
    await shoot("task");
    await checkAccessibility();
  },

  async crash() {
    assert.match(await browser.text(".finding"), /crashed on going back, by the back button.*5\. push CartScreen/);
    await shoot("findings");
    await checkAccessibility();
    await browser.click(".finding h3 a");
    await atStep(6);
    assert.match(await browser.text("#steps [aria-current]"), /the app crashes on the back button/);
    await shoot("step");
  },

  async crowded() {
    assert.strictEqual(await browser.count(".finding"), 6);
    await openFinding();
    assert.deepStrictEqual([await browser.count("#lifetimes button"), await browser.count("#marks a")], [30, 6]);
    const presentations = "[...steps.querySelectorAll('a')].filter((link) => link.textContent.includes('present '))";
    const step = await browser.evaluate(`${presentations}.pop().hash.match(/step=(\\d+)/)[1]`);
    await browser.click(`#steps [data-step="${step}"] a`);
    await atStep(Number(step));
    await shoot("modals");
  },

  async hostile() {
    const names = await browser.evaluate("run.tests.map((test) => test.name)");
    assert.ok(names.includes("<script>alert(1)</script>"));
    const listed = await browser.evaluate("[...tests.querySelectorAll('a')].map((link) => link.textContent)");
    assert.deepStrictEqual(listed, names.map((text) => `${text}LEAK`));
    for (let index = 1; index <= names.length; index += 1) {
      const subject = await browser.evaluate(`run.sections[0].cards[${index - 1}].finding.subject`);
      await openFinding(index);
      await browser.until(`document.querySelector("#details h3").textContent.startsWith(${JSON.stringify(subject)})`);
      await browser.click("#home");
      await browser.until("!overview.hidden && !steps.children.length");
    }
    assert.strictEqual(await browser.count("body script"), 2);
  },

  async flows() {
    const shows = (file) => browser.until(`${picture}.src.endsWith("${file}") && ${picture}.complete && ${picture}.naturalWidth`);
    await browser.click("#flows-link");
    await shows("flows.svg");
    await shoot("app");
    const files = await browser.evaluate("[...maps.options].map((option) => option.value).filter(Boolean)");
    assert.ok(files.length > 0, "the menu offers the leaking flows");
    for (const file of files) {
      await browser.evaluate(`maps.value = "${file}"; maps.dispatchEvent(new Event("change"))`);
      await shows(file);
    }
    await shoot("flow");
  },

  async live() {
    const open = (gate) => fs.writeFileSync(path.join(folder, `../gate${gate}`), "");
    const isAtNewest = (count) => `parseInt(position.textContent) >= ${count} && scrubber.value === scrubber.max`;
    const isDrawn = `${picture}.src.includes(scrubber.value.padStart(4, "0")) && ${picture}.complete && ${picture}.naturalWidth`;
    await browser.evaluate("window.isSamePage = true");
    await browser.until(`live.textContent.includes("Running") && ${isAtNewest(1)}`);
    open(1);
    await browser.until(`${isAtNewest(10)} && ${isDrawn}`);
    assert.strictEqual(await browser.text("#verdict"), "No findings");
    await shoot("following");
    open(2);
    await browser.until(`verdict.textContent === "1 finding" && ${isAtNewest(15)} && marks.children.length === 1 && ${isDrawn}`);

    await browser.press("l");
    await browser.until(`/LEAK/.test(steps.querySelector("[aria-current]").textContent) && ${isDrawn}`);
    const leak = await currentStep();
    assert.match(await browser.text("#code mark"), /Registry.listeners.append/);
    assert.strictEqual(await browser.text("#follow"), "Follow the newest step");
    await shoot("paused");
    await checkAccessibility();
    open(3);
    await browser.until("Number(scrubber.max) > 800");
    assert.strictEqual(await currentStep(), leak);
    await browser.click("#follow");
    await browser.until(`${isAtNewest(800)} && ${isDrawn} && overview.textContent.includes("stayed for")`);
    await shoot("resumed");
    assert.ok(await browser.evaluate("window.isSamePage"));

    open(4);
    await browser.until(`!window.isSamePage && live.hidden && ${picture}.complete && ${picture}.naturalWidth`);
    assert.strictEqual(await browser.text("#verdict"), "1 finding");
    // The status is away for a moment while the recording is saved.
    Object.assign(browser, { errors: browser.errors.filter((error) => !error.includes("live.js")) });
  },

  async long() {
    await openFinding();
    assert.ok((await browser.count("#steps li")) < 60 && (await browser.count("#lives button")) < 60);
    await shoot("leak");
    await checkAccessibility();
    await browser.press("End");
    await atStep(await browser.evaluate("run.tests[0].steps"));
    await browser.evaluate("steps.scrollTop = 0");
    await browser.click('#steps [data-step="5"] a');
    await browser.until("!missing.hidden && missing.textContent.includes('render --steps 1-55')");
    await browser.evaluate("goTo(605)");
    await atStep(605);
  },

  async large() {
    assert.deepStrictEqual(browser.requests.filter((url) => url.startsWith("file:")), [page]);
    assert.strictEqual(await browser.count("#tests a"), 100);
    await openFinding();
    assert.strictEqual(browser.requests.filter((url) => url.startsWith("file:")).length, 3);
  },
};

async function main() {
  // A live run writes its page with its first steps.
  while (!fs.existsSync(path.join(folder, name === "live" ? "live.js" : "."))) await new Promise((resolve) => setTimeout(resolve, 50));
  await browser.open(page);
  await scenarios[name]();
  assert.deepStrictEqual(browser.errors, []);
  assert.deepStrictEqual(browser.requests.filter((url) => !/^(file|data|about):/.test(url)), []);
  console.log("ok");
}

setTimeout(() => {
  console.error("The browser did not answer.");
  browser.child.kill();
  process.exit(1);
}, 300000).unref();

main()
  .catch((error) => {
    console.error(error, browser.errors);
    process.exitCode = 1;
  })
  .finally(() => browser.close());
