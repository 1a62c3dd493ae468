// A finding's card on the first page, and the filter above the cards.

/**
 * A library's insides, as a button that shows or hides their hops.
 * @param {string} label
 * @param {string[]} inside
 * @returns {HTMLElement}
 */
function foldedHop(label, inside) {
  const button = make("button", { type: "button", class: "unfold", "aria-expanded": "false", title: "Show what is inside" }, label);
  const hops = make("span", { class: "inside muted", hidden: "" }, ` (${inside.join(" → ")})`);
  button.addEventListener("click", () => {
    hops.hidden = !hops.hidden;
    button.setAttribute("aria-expanded", String(!hops.hidden));
  });
  return make("span", {}, button, hops);
}

/**
 * @param {Hold} hold
 * @param {string} subject
 * @returns {HTMLElement}
 */
function pathOf({ hops, suspect }, subject) {
  const path = make("code", {});
  hops.forEach(({ label, inside }, index) => {
    const hop = inside ? foldedHop(label, inside) : label;
    path.append(index === suspect ? make("span", { class: "suspect", title: "The suspect" }, hop) : hop, " → ");
  });
  path.append(hops.length ? subject : "held from outside");
  return path;
}

/**
 * A button that copies the line which accepts a finding. A page on disk may be denied the clipboard, so it shows the line too.
 * @param {Finding} finding
 * @returns {HTMLElement}
 */
function ignoreButton(finding) {
  const line = `${finding.fingerprint}  # ${finding.message.replace(/`/g, "").replace(/\s+/g, " ")}`;
  const shown = make("code", { class: "ignore-line", hidden: "" });
  shown.textContent = line;
  const button = make("button", { type: "button", class: "copy", title: "For .navvizignore" }, "Copy ignore line");
  button.addEventListener("click", async () => {
    shown.hidden = false;
    getSelection()?.selectAllChildren(shown);
    try {
      await navigator.clipboard.writeText(line);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Copy the selected line";
    }
  });
  return make("p", {}, button, " ", shown);
}

/**
 * @param {Link} link
 * @param {string} [text]
 * @returns {HTMLElement}
 */
function linkToOccurrence({ test, name, step, count }, text) {
  const label = `${test === undefined ? name : run.tests[test].name}, step ${step}${count > 1 ? `, ${count} times` : ""}`;
  const content = text ? sentence(text) : [label];
  return test === undefined ? make("span", {}, ...content) : make("a", { href: linkTo(run.tests[test], step) }, ...content);
}

/**
 * @param {Card} card
 * @param {Section} section
 * @returns {HTMLElement}
 */
function findingCard({ finding, excerpt, links }, section) {
  const tone = section.fails ? "bad" : section.title === "fixed" ? "good" : "muted";
  const others = (finding.otherHolders || []).map(({ path, site }) =>
    make("p", { class: "also" }, "Also: ", make("code", {}, site ? `${site}: ${path}` : path)),
  );
  return make(
    "article",
    { class: section.fails ? "finding fails" : "finding", "data-kind": finding.kind },
    make("h3", {}, linkToOccurrence(links[0], finding.message), badge(finding.kind, tone), section.title && badge(section.title, tone)),
    make("p", { class: "muted" }, make("code", {}, [finding.site, finding.fingerprint].filter(Boolean).join(" · "))),
    excerpt && codeBlock(excerpt),
    make("p", {}, pathOf(finding, finding.subject)),
    ...(finding.alsoHeldBy || []).map((hold) => make("p", {}, "And: ", pathOf(hold, finding.subject))),
    ...finding.places.map(({ site, text }) => make("p", {}, make("code", {}, site), ": ", ...sentence(text))),
    ...others,
    make("p", {}, ...sentence(finding.explanation)),
    finding.keeps && make("p", { class: "keeps" }, make("strong", {}, "Keeps: "), finding.keeps.text),
    make("p", {}, make("strong", {}, "Fix: "), ...sentence(finding.fix)),
    make(
      "ul",
      {},
      ...links.slice(0, 5).map((link) => make("li", {}, linkToOccurrence(link))),
      links.length > 5 && make("li", {}, `and ${links.length - 5} more tests`),
    ),
    section.title !== "fixed" && ignoreButton(finding),
  );
}

/**
 * @param {CrashCard} card
 * @returns {HTMLElement}
 */
function crashCard({ crash, link }) {
  return make(
    "article",
    { class: "finding fails", "data-kind": "crash" },
    make("h3", {}, linkToOccurrence(link, crash.message), badge("crash", "bad")),
    make("p", {}, "In ", linkToOccurrence(link), ", after these steps:"),
    make("ul", { class: "plain" }, ...crash.stepsBefore.map((step) => make("li", {}, step))),
    make("p", {}, make("strong", {}, "Fix: "), ...sentence(crash.fix)),
  );
}

/**
 * The controls that hide the cards which are of another kind, or lack a word.
 * @param {HTMLElement[]} cards
 * @returns {HTMLElement}
 */
function findingFilter(cards) {
  const kinds = [...new Set(cards.map((card) => card.dataset.kind || ""))].sort();
  const options = kinds.map((name) => make("option", { value: name }, document.createTextNode(name)));
  const kind = make("select", { id: "finding-kind", "aria-label": "Kind" }, make("option", { value: "" }, "All kinds"), ...options);
  const text = make("input", { id: "finding-text", type: "search", placeholder: "Filter findings", "aria-label": "Filter findings" });
  const count = make("output", { id: "finding-count", class: "muted", "aria-live": "polite" });
  const texts = cards.map((card) => (card.textContent || "").toLowerCase());
  const filter = make("p", { id: "filter" }, kind, text, count);
  filter.addEventListener("input", () => {
    const wanted = input("finding-kind").value;
    const terms = input("finding-text").value.toLowerCase().split(/\s+/);
    cards.forEach((card, index) => {
      const isOfKind = !wanted || card.dataset.kind === wanted;
      card.hidden = !isOfKind || !terms.every((term) => texts[index].includes(term));
    });
    count.textContent = `${cards.filter((card) => !card.hidden).length} of ${cards.length}`;
  });
  return filter;
}
