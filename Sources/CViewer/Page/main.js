// Follows the address, and turns keys and clicks into a new one.

/** @type {{opened?: string, revision?: number, data?: TestData, player?: number}} */
const session = {};

/** @returns {Promise<void>} */
async function showPlace() {
  const { test, isMap } = currentPlace();
  byId("overview").hidden = Boolean(test) || isMap;
  byId("workspace").hidden = !test && !isMap;
  byId("workspace").classList.toggle("map", isMap);
  document.title = test ? `${test.name} · navviz` : "navviz";
  markCurrentTest();
  const data = test && (await loadTest(test));
  const files = test && (await loadSource());
  // The address may have moved on while the data was loading.
  const place = currentPlace();
  if ((place.test && place.test.folder) !== (test && test.folder)) return;
  byId("missing").hidden = isMap || Boolean(data);
  byId("sheet").hidden = !isMap && !data;
  byId("workspace").classList.toggle("no-pictures", Boolean(test) && !(data && data.pictures.flat().length));
  const folder = test && test.folder;
  if (folder !== session.opened) {
    setPlaying(false);
    closeTest();
    view.width = 1;
  }
  if (test && data && (folder !== session.opened || data.revision !== session.revision)) openTest(test, data);
  Object.assign(session, { opened: folder, revision: data && data.revision, data });
  if (isMap) return showFlowMap();
  if (!test || !data) return explainMissingPicture(data, place.step);
  place.step = Math.min(place.step, data.steps.length);
  // With nothing selected, a step that leaks selects what leaked.
  const selected = data.lives.get(place.node || "") || leaksAt(data, place.step)[0];
  // The panes come first, since they decide how much room the picture has.
  showStep(test, data, place, selected);
  showSource(data, files, place.step);
  showFrame(test, data, { ...place, node: selected ? selected.id : place.node });
}

/**
 * Moves within the open test. The browser's history keeps tests, not each step.
 * @param {number} step
 * @param {string} [node]
 * @returns {void}
 */
function goTo(step, node = currentPlace().node) {
  const { test } = currentPlace();
  if (test) location.replace(linkTo(test, Math.max(1, Math.min(step, test.steps)), node));
}

/** @returns {void} */
function goToNextLeak() {
  const leaks = session.data ? leakSteps(session.data) : [];
  if (leaks.length) goTo(leaks.find((step) => step > currentPlace().step) || leaks[0], "");
}

/**
 * @param {boolean} isPlaying
 * @returns {void}
 */
function setPlaying(isPlaying) {
  const { test, step } = currentPlace();
  clearInterval(session.player);
  session.player = undefined;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  if (!isPlaying || !test) return;
  if (step === test.steps) goTo(1);
  session.player = setInterval(() => {
    if (currentPlace().step < test.steps) goTo(currentPlace().step + 1);
    else setPlaying(false);
  }, 600);
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function handleKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isTextField = event.target instanceof HTMLInputElement && event.target.type === "search";
  if (isTextField || event.target instanceof HTMLSelectElement || event.target instanceof HTMLPreElement) return;
  const isCheckbox = event.target === byId("only-leaks") || event.target === byId("all-steps");
  if (event.key === " " && (event.target instanceof HTMLButtonElement || isCheckbox)) return;
  const { step } = currentPlace();
  /** @type {(x: number, y: number) => () => void} */
  const move = (x, y) => () => (event.shiftKey ? pan(-60 * x, -60 * y) : goTo(step + x + y));
  /** @type {Record<string, () => void>} */
  const inPicture = {
    ArrowLeft: move(-1, 0),
    ArrowRight: move(1, 0),
    ArrowUp: move(0, -1),
    ArrowDown: move(0, 1),
    Home: () => goTo(1),
    End: () => goTo(Infinity),
    " ": () => setPlaying(session.player === undefined),
    l: goToNextLeak,
    L: goToNextLeak,
    "+": () => zoom(1.25),
    "=": () => zoom(1.25),
    "-": () => zoom(0.8),
    0: fit,
    Escape: () => goTo(step, ""),
  };
  const action = event.key === "/" ? () => byId("search").focus() : !byId("workspace").hidden && inPicture[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

/** @returns {void} */
function start() {
  const { dataset } = document.documentElement;
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  /** @type {(isDark: boolean) => void} */
  const setDark = (isDark) => {
    dataset.theme = isDark ? "dark" : "light";
  };
  setDark(darkness.matches);
  darkness.addEventListener("change", () => setDark(darkness.matches));
  byId("theme").addEventListener("click", () => setDark(dataset.theme !== "dark"));

  byId("search").addEventListener("input", () => listTests());
  byId("only-leaks").addEventListener("change", () => listTests());
  byId("all-steps").addEventListener("change", showPlace);
  byId("previous").addEventListener("click", () => goTo(currentPlace().step - 1));
  byId("next").addEventListener("click", () => goTo(currentPlace().step + 1));
  byId("play").addEventListener("click", () => setPlaying(session.player === undefined));
  byId("next-leak").addEventListener("click", goToNextLeak);
  byId("scrubber").addEventListener("input", () => goTo(Number(input("scrubber").value)));
  byId("workspace").addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-node]");
    if (button) goTo(currentPlace().step, button.getAttribute("data-node") || "");
  });
  document.addEventListener("keydown", handleKey);
  addEventListener("hashchange", showPlace);
  watchStage();
  listFlowMaps();
  showHeader();
  showOverview();
  listTests();
  if (run.live) startFollowing();
  showPlace();
}

start();
