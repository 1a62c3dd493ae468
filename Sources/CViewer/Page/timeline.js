// What surrounds the picture of a test: its steps, the scrubber and the lifetimes.

/**
 * @param {number} step
 * @param {TestData} data
 * @returns {string}
 */
function percent(step, data) {
  return `${(100 * (step - 1)) / Math.max(1, data.steps.length - 1)}%`;
}

/**
 * How many leaks the scrubber can tell apart.
 * @type {number}
 */
const MARK_LIMIT = 200;

/** @type {{steps: Rows, lives: Rows, coordinators: Life[], foldedCounts: Map<number, number>}} */
const timeline = { steps: new Rows(byId("steps"), 44), lives: new Rows(byId("lives"), 22), coordinators: [], foldedCounts: new Map() };

/**
 * The step under which the list folds a step. A leak is never folded.
 * @param {TestData} data
 * @param {number} number
 * @returns {number | undefined}
 */
function headOf(data, number) {
  return data.leaks.has(number) ? undefined : data.steps[number - 1].under;
}

/**
 * @param {TestData} data
 * @returns {number[]}
 */
function leakSteps(data) {
  return [...data.leaks.keys()].sort((one, other) => one - other);
}

/**
 * Builds the parts that stay while the steps change.
 * @param {Test} test
 * @param {TestData} data
 * @returns {void}
 */
function openTest(test, data) {
  timeline.foldedCounts.clear();
  data.steps.forEach((_, index) => {
    const head = headOf(data, index + 1);
    if (head) timeline.foldedCounts.set(head, (timeline.foldedCounts.get(head) || 0) + 1);
  });
  /** @type {(step: number) => number} */
  const slot = (step) => Math.floor((step * MARK_LIMIT) / data.steps.length);
  const marked = leakSteps(data).filter((step, index, all) => index === 0 || slot(step) !== slot(all[index - 1]));
  const marks = marked.map((step) => {
    const label = `Leak at step ${step}`;
    return make("a", { href: linkTo(test, step), style: `left: ${percent(step, data)}`, title: label, "aria-label": label }, "▼");
  });
  fill(byId("marks"), marks);
  input("scrubber").max = String(data.steps.length);
  input("next-leak").disabled = marks.length === 0;
  const coordinators = [...data.lives.values()].filter((life) => life.coordinator);
  timeline.coordinators = [...coordinators.filter((life) => life.leak), ...coordinators.filter((life) => !life.leak)];
  byId("workspace").classList.toggle("no-lifetimes", coordinators.length === 0);
  // The source pane stays through a test's steps, so that the picture does not jump at each.
  byId("workspace").classList.toggle("no-source", data.steps.every((_, index) => framesAt(data, index + 1).length === 0));
}

/** @returns {void} */
function closeTest() {
  for (const rows of [timeline.steps, timeline.lives]) rows.show(0, () => make("li", {}));
  for (const id of ["marks", "details", "frames", "code"]) fill(byId(id), []);
}

/**
 * @param {Test} test
 * @param {TestData} data
 * @param {number} number
 * @param {boolean} isCurrent
 * @returns {HTMLElement}
 */
function stepRow(test, data, number, isCurrent) {
  const step = data.steps[number - 1];
  const foldedCount = input("all-steps").checked ? 0 : timeline.foldedCounts.get(number) || 0;
  const link = make(
    "a",
    { href: linkTo(test, number), title: step.text, ...(isCurrent ? { "aria-current": "step" } : { tabindex: "-1" }) },
    make(
      "span",
      { class: "line" },
      make("span", { class: "number" }, String(number)),
      make("span", { class: "text" }, step.text),
      data.leaks.has(number) && badge("LEAK", "bad"),
      step.user && !step.backOut && badge("user"),
      step.backOut && badge("back-out"),
      step.only && badge(`only in ${step.only}`, "good"),
      foldedCount > 0 && make("span", { class: "fold", title: "Folded steps" }, `+${foldedCount}`),
    ),
    step.site && make("small", { title: step.site }, shortSite(step.site)),
  );
  return make("li", { "data-step": String(number), class: headOf(data, number) ? "folded" : "" }, link);
}

/**
 * A leak's bar does not end, though its object may go when the whole app is torn down.
 * @param {Life} life
 * @param {TestData} data
 * @param {boolean} isSelected
 * @returns {HTMLElement}
 */
function lifetimeRow(life, data, isSelected) {
  const last = data.steps.length;
  const isHeld = life.leak && life.leak.kind !== "released-early";
  /** @type {(from: number, to: number, kind: string) => HTMLElement} */
  const bar = (from, to, kind) =>
    make("span", { class: kind, style: `left: ${percent(from, data)}; width: ${percent(to - from + 1, data)}` });
  const end = life.leak ? (isHeld ? "▶ LEAK" : "LEAK: too early") : life.freed ? `freed at ${life.freed}` : "alive";
  return make(
    "button",
    { type: "button", class: "lifetime", "data-node": life.id, title: life.id, "aria-pressed": String(isSelected) },
    make("span", { class: "name" }, document.createTextNode(life.id)),
    make(
      "span",
      { class: "lane" },
      bar(life.first, life.leak && isHeld ? life.leak.step : life.freed || last, "bar"),
      life.leak && isHeld && bar(life.leak.step, last, "bar leaked"),
    ),
    make("span", { class: life.leak ? "end bad" : "end muted" }, end),
  );
}

/**
 * @param {Test} test
 * @param {TestData} data
 * @param {Place} place
 * @param {Life | undefined} life The selected object.
 * @returns {void}
 */
function showStep(test, data, place, life) {
  // The steps that are folded with the current one are shown, so that the arrow keys never lead to a hidden row.
  const openHead = headOf(data, place.step) || place.step;
  const showsAll = input("all-steps").checked;
  const numbers = data.steps.map((_, index) => index + 1).filter((number) => showsAll || (headOf(data, number) || openHead) === openHead);
  timeline.steps.show(numbers.length, (index) => stepRow(test, data, numbers[index], numbers[index] === place.step), numbers.indexOf(place.step));
  const { coordinators } = timeline;
  timeline.lives.show(coordinators.length, (index) => lifetimeRow(coordinators[index], data, coordinators[index] === life));
  input("scrubber").value = String(place.step);
  byId("position").textContent = `${place.step} of ${data.steps.length}`;
  byId("permalink").setAttribute("href", linkTo(test, place.step, place.node));
  byId("lifetimes").style.setProperty("--now", percent(place.step, data));
  showDetails(test, data, life, place.step);
}
