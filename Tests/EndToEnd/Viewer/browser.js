"use strict";

// Drives headless Chromium over its debugging pipe, which needs no package and opens no port.
const { spawn } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");

const program =
  process.platform === "darwin" ? "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" : "chromium";

class Browser {
  constructor() {
    this.profile = fs.mkdtempSync(path.join(os.tmpdir(), "navviz-browser-"));
    const flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--remote-debugging-pipe"];
    this.child = spawn(program, [...flags, `--user-data-dir=${this.profile}`], {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });
    this.replies = new Map();
    this.errors = [];
    this.requests = [];
    let pending = "";
    this.child.stdio[4].setEncoding("utf8").on("data", (chunk) => {
      const messages = (pending + chunk).split("\0");
      pending = messages.pop();
      for (const message of messages) this.receive(JSON.parse(message));
    });
  }

  receive({ id, result, error, method, params }) {
    if (id) this.replies.get(id)({ result, error });
    if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
    if (method === "Runtime.exceptionThrown") this.errors.push(JSON.stringify(params.exceptionDetails));
    if (method === "Runtime.consoleAPICalled" || method === "Page.javascriptDialogOpening") this.errors.push(method);
    if (method === "Log.entryAdded" && params.entry.level === "error") this.errors.push(JSON.stringify(params.entry));
  }

  async send(method, params = {}) {
    const id = this.replies.size + 1;
    const reply = new Promise((resolve) => this.replies.set(id, resolve));
    this.child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: this.session })}\0`);
    const { result, error } = await reply;
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async open(url) {
    if (!this.session) {
      const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
      const { sessionId } = await this.send("Target.attachToTarget", { targetId, flatten: true });
      this.session = sessionId;
      for (const domain of ["Runtime", "Log", "Page", "Network"]) await this.send(`${domain}.enable`);
      await this.send("Emulation.setDeviceMetricsOverride", { width: 1600, height: 950, deviceScaleFactor: 1, mobile: false });
    }
    await this.send("Page.navigate", { url: "about:blank" });
    await this.send("Page.navigate", { url });
    await this.until("document.querySelector('#tests a')");
  }

  async evaluate(expression) {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", { expression, returnByValue: true });
    if (exceptionDetails) throw new Error(`${expression}: ${exceptionDetails.exception.description}`);
    return result.value;
  }

  async until(condition) {
    for (let attempt = 0; attempt < 1200; attempt += 1) {
      if (await this.evaluate(`Boolean(${condition})`).catch(() => false)) return;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
    throw new Error(`This never came true: ${condition}`);
  }

  text(selector) {
    return this.evaluate(`document.querySelector(${JSON.stringify(selector)}).textContent`);
  }

  count(selector) {
    return this.evaluate(`document.querySelectorAll(${JSON.stringify(selector)}).length`);
  }

  async centre(selector) {
    const element = `document.querySelector(${JSON.stringify(selector)})`;
    await this.until(element);
    const box = await this.evaluate(`${element}.scrollIntoView({block: "nearest"}), ${element}.getClientRects()[0].toJSON()`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  async drag(selector, distance) {
    const { x, y } = await this.centre(selector);
    const mouse = (type, offset, buttons) =>
      this.send("Input.dispatchMouseEvent", { type, x: x + offset, y, buttons, button: buttons || type === "mouseReleased" ? "left" : "none", clickCount: 1 });
    await mouse("mouseMoved", 0, 0);
    await mouse("mousePressed", 0, 1);
    if (distance) await mouse("mouseMoved", distance, 1);
    await mouse("mouseReleased", distance, 0);
  }

  click(selector) {
    return this.drag(selector, 0);
  }

  async press(key) {
    const codes = { Enter: 13, Tab: 9 };
    const text = key === "Enter" ? "\r" : undefined;
    await this.send("Input.dispatchKeyEvent", { type: "keyDown", key, text, windowsVirtualKeyCode: codes[key] });
    await this.send("Input.dispatchKeyEvent", { type: "keyUp", key, windowsVirtualKeyCode: codes[key] });
  }

  async screenshot(file) {
    const { data } = await this.send("Page.captureScreenshot");
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, Buffer.from(data, "base64"));
  }

  async close() {
    const exit = new Promise((resolve) => this.child.on("exit", resolve));
    this.child.kill();
    await exit;
    // Chromium's helpers may still be writing. Unlike rmSync, this lists the folder again for each retry.
    await fs.promises.rm(this.profile, { recursive: true, force: true, maxRetries: 10 });
  }
}

module.exports = { Browser };
