// The first page, with the findings, and the list of tests beside it.

/**
 * How many tests are listed at a time, so that a large run opens as fast as a small one.
 * @type {number}
 */
const TESTS_PER_PAGE = 100;

/** @returns {void} */
function showHeader() {
  byId("verdict").textContent = run.verdict;
  byId("verdict").className = run.fails ? "bad" : "good";
  byId("counts").textContent = run.counts;
  byId("flows-link").hidden = !run.hasFlowMap;
}

/** @returns {void} */
function showOverview() {
  /** @type {(tag: string, cells: string[]) => HTMLElement} */
  const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  /** @type {(title: string, items: HTMLElement[], tag?: string) => HTMLElement[]} */
  const part = (title, items, tag = "ul") => (items.length ? [make("h2", {}, title), fill(make(tag, {}), items)] : []);
  const exits = run.exits.map((exit) => row("td", [exit.coordinator, `${exit.tried} of ${exit.possible}`, exit.untried.join(", ")]));
  const divergences = run.divergences.map(({ test, step, text }) => make("li", {}, linkToOccurrence({ test, step, count: 1 }, text)));
  const cards = [...run.crashes.map(crashCard), ...run.sections.flatMap((section) => section.cards.map((card) => findingCard(card, section)))];
  fill(byId("overview"), [
    make("h2", {}, run.verdict),
    !run.live && make("p", { class: "muted" }, run.counts),
    cards.length > 1 && findingFilter(cards),
    ...cards,
    ...part("Steps that differ", divergences),
    ...part("Notes", run.remarks.map((remark) => make("li", {}, ...sentence(remark)))),
    ...part("Exits that the tests took", exits.length ? [row("th", ["Coordinator", "Tried", "Not tried"]), ...exits] : [], "table"),
  ]);
}

/**
 * @param {number} [limit]
 * @returns {void}
 */
function listTests(limit = TESTS_PER_PAGE) {
  const terms = input("search").value.toLowerCase().split(/\s+/);
  const matches = run.tests.filter(
    (test) => (test.leaks || !input("only-leaks").checked) && terms.every((term) => test.name.toLowerCase().includes(term)),
  );
  const items = matches.slice(0, limit).map((test) => {
    const split = test.name.indexOf("/") + 1;
    const link = make(
      "a",
      { href: linkTo(test, 1), "data-test": test.folder },
      split > 0 && make("small", {}, test.name.slice(0, split)),
      test.name.slice(split),
      test.leaks > 0 && badge(test.leaks === 1 ? "LEAK" : `${test.leaks} LEAKS`, "bad"),
      ["failed", "crashed", "skipped"].includes(test.outcome) && badge(test.outcome),
    );
    return make("li", {}, link);
  });
  const more = make("button", { type: "button" }, `Show more of ${matches.length}`);
  more.addEventListener("click", () => listTests(limit * 4));
  fill(byId("tests"), [
    ...items,
    matches.length > limit && make("li", {}, more),
    matches.length === 0 && make("li", {}, make("a", { class: "muted" }, "No test matches.")),
  ]);
  markCurrentTest();
}

/** @returns {void} */
function markCurrentTest() {
  const { test } = currentPlace();
  for (const link of byId("tests").querySelectorAll("a")) {
    if (test && link.dataset.test === test.folder) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}
