// Source code: the few lines in a finding, and the pane that follows the step.

/**
 * How many lines the pane shows on each side of the current one.
 * @type {number}
 */
const SOURCE_CONTEXT = 200;

/**
 * @param {string} site
 * @returns {string}
 */
function shortSite(site) {
  return site.slice(site.lastIndexOf("/") + 1);
}

/**
 * Shows numbered lines, with one of them marked. Each is a text node, so no source is read as markup.
 * @param {Excerpt} excerpt
 * @returns {HTMLElement}
 */
function codeBlock({ first, line, lines, problem }) {
  if (problem) return make("p", { class: "muted problem" }, problem);
  const rows = lines.map((text, index) => {
    const row = make(first + index === line ? "mark" : "span", { "data-line": String(first + index) });
    row.textContent = `${text}\n`;
    return row;
  });
  return fill(make("pre", { class: "code", tabindex: "0" }), rows);
}

/**
 * @param {SourceFiles | undefined} files
 * @param {string} site
 * @returns {HTMLElement}
 */
function sourceAt(files, site) {
  const path = site.slice(0, site.lastIndexOf(":"));
  const line = Number(site.slice(path.length + 1));
  const file = files && Object.prototype.hasOwnProperty.call(files, path) ? files[path] : {};
  const first = Math.max(1, line - SOURCE_CONTEXT);
  const lines = (file.lines || []).slice(first - 1, line + SOURCE_CONTEXT);
  const absence = file.lines ? `${path} has no line ${line}.` : `This report has no copy of ${path}.`;
  return codeBlock({ first, line, lines, problem: line >= first && line < first + lines.length ? undefined : file.problem || absence });
}

/**
 * The lines to offer at a step: the one to change if it leaks, and then the app's frames, innermost first.
 * @param {TestData} data
 * @param {number} number
 * @returns {Frame[]}
 */
function framesAt(data, number) {
  const step = data.steps[number - 1];
  const stack = (step.stack !== undefined && data.stacks[step.stack]) || [];
  const own = step.site && !stack.some(({ site }) => site === step.site) ? [{ name: step.text, site: step.site }] : [];
  const fixes = leaksAt(data, number).flatMap(({ id, leak }) => (leak && leak.site ? [{ name: `Line to change for ${id}`, site: leak.site }] : []));
  return [...fixes, ...own, ...stack];
}

/**
 * @param {TestData} data
 * @param {SourceFiles | undefined} files
 * @param {number} number
 * @returns {void}
 */
function showSource(data, files, number) {
  const step = data.steps[number - 1];
  const frames = step.only === "baseline" ? [] : framesAt(data, number);
  const buttons = frames.map(({ name, site = "" }) =>
    make("button", { type: "button", title: site }, make("span", {}, name), make("small", {}, shortSite(site))),
  );
  /** @type {(index: number) => void} */
  const choose = (index) => {
    buttons.forEach((button, other) => button.setAttribute("aria-pressed", String(other === index)));
    const block = sourceAt(files, frames[index].site || "");
    fill(byId("code"), [block]);
    const mark = block.querySelector("mark");
    if (mark) block.scrollTop = mark.offsetTop - block.clientHeight / 2;
  };
  buttons.forEach((button, index) => button.addEventListener("click", () => choose(index)));
  fill(byId("frames"), buttons.map((button) => make("li", {}, button)));
  const hasFix = leaksAt(data, number).some(({ leak }) => leak && leak.site);
  if (frames.length) return choose(hasFix ? 0 : Math.max(0, frames.findIndex(({ site }) => site === step.site)));
  const reason = step.only === "baseline" ? "Only the baseline has this step, and its source is not here." : "None of your code ran at this step.";
  fill(byId("code"), [make("p", { class: "muted problem" }, reason)]);
}
