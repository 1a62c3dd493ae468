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
 * Builds the parts that stay while the steps change.
 * @param {Test} test
 * @param {TestData} data
 * @returns {void}
 */
function openTest(test, data) {
  const foldedCounts = data.steps.map(() => 0);
  for (const { under } of data.steps) if (under) foldedCounts[under - 1] += 1;
  const steps = data.steps.map((step, index) => {
    const link = make(
      "a",
      { href: linkTo(test, index + 1), tabindex: "-1" },
      make("span", { class: "number" }, String(index + 1)),
      step.text,
      step.leak && badge("LEAK", "bad"),
      step.user && !step.backOut && badge("user"),
      step.backOut && badge("back-out"),
      step.only && badge(`only in ${step.only}`, "good"),
      foldedCounts[index] > 0 && make("span", { class: "fold", title: "Folded steps" }, `+${foldedCounts[index]}`),
      step.site && make("small", { title: step.site }, shortSite(step.site)),
    );
    return make("li", step.under ? { class: "folded", "data-under": String(step.under) } : {}, link);
  });
  fill(byId("steps"), steps);
  const marks = data.steps.map((step, index) => {
    const label = `Leak at step ${index + 1}`;
    const style = `left: ${percent(index + 1, data)}`;
    return step.leak && make("a", { href: linkTo(test, index + 1), style, title: label, "aria-label": label }, "▼");
  });
  fill(byId("marks"), marks);
  input("scrubber").max = String(data.steps.length);
  input("next-leak").disabled = !data.steps.some((step) => step.leak);
  const coordinators = data.objects.filter((life) => life.coordinator);
  const leaksFirst = [...coordinators.filter((life) => life.leak), ...coordinators.filter((life) => !life.leak)];
  byId("workspace").classList.toggle("no-lifetimes", coordinators.length === 0);
  // The source pane stays through a test's steps, so that the picture does not jump at each.
  byId("workspace").classList.toggle("no-source", data.steps.every((_, index) => framesAt(data, index + 1).length === 0));
  fill(byId("lifetimes"), [make("h3", {}, "Lifetimes"), ...leaksFirst.map((life) => lifetimeRow(life, data))]);
  if (data.pictures) sizePicture(data.pictures.width + 2 * PAD, data.pictures.height + 2 * PAD);
}

/**
 * A leak's bar does not end, though its object may go when the whole app is torn down.
 * @param {Life} life
 * @param {TestData} data
 * @returns {HTMLElement}
 */
function lifetimeRow(life, data) {
  const last = data.steps.length;
  const isHeld = life.leak && life.leak.kind !== "released-early";
  /** @type {(from: number, to: number, kind: string) => HTMLElement} */
  const bar = (from, to, kind) =>
    make("span", { class: kind, style: `left: ${percent(from, data)}; width: ${percent(to - from + 1, data)}` });
  const end = life.leak ? (isHeld ? "▶ LEAK" : "LEAK: too early") : life.freed ? `freed at ${life.freed}` : "alive";
  return make(
    "button",
    { type: "button", class: "lifetime", "data-node": life.id, title: life.id },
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
  const hasFocus = byId("steps").contains(document.activeElement);
  const old = byId("steps").querySelector("[aria-current]");
  const link = /** @type {HTMLElement} */ (byId("steps").children[place.step - 1].firstElementChild);
  if (old) {
    old.removeAttribute("aria-current");
    old.setAttribute("tabindex", "-1");
  }
  // The steps that are folded with the current one are shown, so that the arrow keys never lead to a hidden row.
  const head = data.steps[place.step - 1].under || place.step;
  for (const item of byId("steps").querySelectorAll(".open")) item.classList.remove("open");
  for (const item of byId("steps").querySelectorAll(`[data-under="${head}"]`)) item.classList.add("open");
  link.setAttribute("aria-current", "step");
  link.setAttribute("tabindex", "0");
  link.scrollIntoView({ block: "nearest" });
  if (hasFocus) link.focus();
  input("scrubber").value = String(place.step);
  byId("position").textContent = `${place.step} of ${data.steps.length}`;
  byId("permalink").setAttribute("href", linkTo(test, place.step, place.node));
  byId("lifetimes").style.setProperty("--now", percent(place.step, data));
  for (const row of byId("lifetimes").querySelectorAll("button")) {
    row.setAttribute("aria-pressed", String(life !== undefined && row.dataset.node === life.id));
  }
  showDetails(test, data, life, place.step);
}
