// The selected object: why it has its owner, what holds it and what it holds at this step, and its life.

/**
 * A parent that leaks may hold thousands of children.
 * @type {number}
 */
const HOLDING_LIMIT = 200;

/**
 * @param {Test} test
 * @param {TestData} data
 * @param {Life} life
 * @param {number} step
 * @returns {HTMLElement}
 */
function holdingsOf(test, data, life, step) {
  const current = data.holdings.filter(({ first, end = Infinity }) => first <= step && step < end);
  current.sort((one, other) => Number(Boolean(one.strength)) - Number(Boolean(other.strength)));
  /** @type {(holding: Holding, other?: string) => HTMLElement} */
  const row = ({ path, strength }, other) => {
    const isSelectable = data.lives.has(other || "");
    const name = other && make(isSelectable ? "a" : "span", isSelectable ? { href: linkTo(test, step, other) } : {}, other);
    return make("li", {}, name, name && " ", make("code", {}, path), strength && badge(strength));
  };
  /** @type {(id: string, title: string, holdings: Holding[], end: "from" | "to") => HTMLElement[]} */
  const list = (id, title, holdings, end) => [
    make("h4", {}, title),
    fill(make("ul", { id }), [
      ...holdings.slice(0, HOLDING_LIMIT).map((holding) => row(holding, holding[end])),
      holdings.length > HOLDING_LIMIT && make("li", { class: "muted" }, `and ${holdings.length - HOLDING_LIMIT} more`),
      holdings.length === 0 && make("li", { class: "muted" }, "Nothing that navviz has seen."),
    ]),
  ];
  if (step < life.first) return make("p", { class: "muted" }, `It appears at step ${life.first}.`);
  if (life.freed && life.freed <= step) return make("p", { class: "muted" }, `It was freed at step ${life.freed}.`);
  return make(
    "div",
    {},
    ...list("holders", `Held at step ${step} by`, current.filter(({ to }) => to === life.id), "from"),
    ...list("held", "Holds", current.filter(({ from }) => from === life.id), "to"),
  );
}

/**
 * @param {Test} test
 * @param {TestData} data
 * @param {Life | undefined} life
 * @param {number} step
 * @returns {void}
 */
function showDetails(test, data, life, step) {
  byId("workspace").classList.toggle("no-details", !life);
  if (!life) {
    fill(byId("details"), []);
    return;
  }
  const { leak } = life;
  const owner = life.coordinator ? undefined : life.events.filter((event) => event.step <= step && event.reason).pop();
  const isAlive = !life.freed || step < life.freed;
  const status = isAlive ? life.statuses.filter((entry) => entry.step <= step).pop() : undefined;
  const events = life.events.slice(-HOLDING_LIMIT).map((event) => {
    const { site } = data.steps[event.step - 1];
    const link = make("a", { href: linkTo(test, event.step, life.id) }, `Step ${event.step}`);
    return make("li", {}, link, ` ${event.text} `, site && make("small", { title: site }, shortSite(site)));
  });
  fill(byId("details"), [
    make("h3", {}, life.id, leak && badge(leak.kind, "bad")),
    leak && make("p", { class: "bad" }, make("code", {}, leak.path)),
    leak && make("p", {}, make("strong", {}, "Fix: "), ...sentence(leak.fix)),
    status && make("p", { id: "status" }, make("strong", {}, "Status: "), `${status.text}.`),
    owner && make("p", { id: "reason" }, `${owner.text}: ${owner.reason}.`),
    holdingsOf(test, data, life, step),
    make("h4", {}, "Life"),
    fill(make("ol", {}), events),
    !life.freed && make("p", {}, run.live ? "Not freed yet." : "Not freed by the end of the recording."),
  ]);
}
