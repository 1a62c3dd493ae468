"use strict";

// The data that navviz writes, the place in it that the address names, and small helpers for making elements.

/**
 * @typedef {{test?: number, name?: string, step: number, count: number}} Link
 * @typedef {{hops: {label: string, inside?: string[]}[], suspect?: number}} Hold
 * @typedef {Hold & {kind: string, subject: string, fingerprint: string, alsoHeldBy?: Hold[], keeps?: {text: string},
 *   message: string, explanation: string, fix: string, site?: string, places: {site: string, text: string}[],
 *   otherHolders?: {path: string, site?: string}[]}} Finding
 * @typedef {{first: number, line: number, lines: string[], problem?: string}} Excerpt
 * @typedef {{finding: Finding, excerpt?: Excerpt, links: Link[]}} Card
 * @typedef {{crash: {message: string, stepsBefore: string[], fix: string}, link: Link}} CrashCard
 * @typedef {{title?: string, fails: boolean, cards: Card[]}} Section
 * @typedef {{name: string, folder: string, outcome: string, steps: number, leaks: number, revision?: number,
 *   parts?: number}} Test
 * @typedef {{state: string, time: number, newest?: string, sourceFileCount: number}} Live
 * @typedef {{coordinator: string, tried: number, possible: number, untried: string[]}} Exits
 * @typedef {{name: string, file: string}} Flow
 * @typedef {{verdict: string, fails: boolean, counts: string, remarks: string[], crashes: CrashCard[],
 *   sections: Section[], tests: Test[],
 *   divergences: {test?: number, step: number, text: string}[], exits: Exits[], hasFlowMap: boolean,
 *   hasSource: boolean, leakingFlows: Flow[], live?: Live}} Run
 *
 * @typedef {{text: string, site?: string, stack?: number, under?: number, user?: boolean, backOut?: boolean,
 *   only?: string}} Step
 * @typedef {{name: string, site?: string}} Frame
 * @typedef {{step: number, kind: string, path: string, fix: string, site?: string}} Leak
 * @typedef {{id: string, coordinator?: boolean, first: number, freed?: number, leak?: Leak,
 *   events: {step: number, text: string, reason?: string}[], statuses: {step: number, text: string}[]}} Life
 * @typedef {{position: number, from?: string, to: string, path: string, strength?: string, first: number, end?: number}} Holding
 * @typedef {{id: string, box: number[], first: number, last: number}} Region
 * @typedef {{first: number, last: number, width: number, height: number, regions: Region[], revision?: number}} Pictures
 * @typedef {{first: number, steps: Step[], stacks: Frame[][], objects: Life[], holdings: Holding[],
 *   pictures: Pictures[], files?: number}} Part
 * @typedef {{steps: Step[], stacks: Frame[][], lives: Map<string, Life>, leaks: Map<number, Life[]>, holdings: Holding[],
 *   pictures: Pictures[][], revision?: number, parts?: number}} TestData
 * @typedef {Record<string, {lines?: string[], problem?: string}>} SourceFiles
 *
 * @typedef {{test?: Test, step: number, node?: string, isMap: boolean, flow?: Flow}} Place
 */

/** @type {Run} */
const run = JSON.parse(byId("run").textContent || "");

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
function input(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Makes an element. Strings become text nodes, so a name from a test is never read as markup.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string | false | undefined)} children
 * @returns {HTMLElement}
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) if (child) element.append(...(typeof child === "string" ? words(child) : [child]));
  return element;
}

/**
 * Replaces an element's content. A spread would overflow the stack on a very long list.
 * @param {HTMLElement} element
 * @param {(Node | false | undefined)[]} children
 * @returns {HTMLElement}
 */
function fill(element, children) {
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * A box that goes to the next line whole if it fits there, and otherwise breaks between its parts.
 * @param {(Node | string)[]} parts
 * @returns {HTMLElement}
 */
function keptTogether(parts) {
  const box = document.createElement("span");
  box.className = "long-name";
  for (const part of parts) box.append(part, document.createElement("wbr"));
  return box;
}

/**
 * Lets a long name in a text break only if it must: after a dot or a slash, or else between its own words.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function words(text) {
  /** @type {(part: string) => HTMLElement} */
  const member = (part) => keptTogether(part.split(/(?<=[a-z_])(?=[A-Z])/));
  return text.split(/(\S{14,})/).map((name, index) => (index % 2 === 0 ? name : keptTogether(name.split(/(?<=[./<])/).map(member))));
}

/**
 * Sets the parts of a sentence that are between backticks as code.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function sentence(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 0 ? part : make("code", {}, part)));
}

/**
 * @param {string} text
 * @param {string} [tone]
 * @returns {HTMLElement}
 */
function badge(text, tone) {
  return make("span", { class: `badge ${tone || "muted"}` }, text);
}

/**
 * @param {Test} test
 * @param {number} step
 * @param {string} [node]
 * @returns {string}
 */
function linkTo(test, step, node) {
  return `#test=${test.folder}&step=${step}${node ? `&node=${encodeURIComponent(node)}` : ""}`;
}

/** @returns {Place} */
function currentPlace() {
  const query = new URLSearchParams(location.hash.slice(1));
  const test = run.tests.find((candidate) => candidate.folder === query.get("test"));
  const step = Math.max(1, Math.min(Math.floor(Number(query.get("step"))) || 1, test ? test.steps : 1));
  const flow = run.leakingFlows.find((candidate) => candidate.file === query.get("flows"));
  return { test, step, node: query.get("node") || undefined, isMap: run.hasFlowMap && query.has("flows"), flow };
}
