// Loads the files beside the page. A page on disk may not fetch a file, but it may run a script.

/** @type {Map<string, unknown>} */
const arrivals = new Map();

/** @type {{test: Map<string, TestData>, source?: SourceFiles, sourceFileCount?: number, queue: Promise<unknown>}} */
const cache = { test: new Map(), queue: Promise.resolve() };

/**
 * Called by the script that `load` runs.
 * @param {string} key
 * @param {unknown} data
 * @returns {void}
 */
function navvizLoaded(key, data) {
  arrivals.set(key, data);
}

/**
 * @param {string} key What the script calls its data.
 * @param {string} file
 * @param {number} [revision] Keeps the browser from using an earlier copy of a file that changes.
 * @returns {Promise<unknown>} Undefined if the file is not there.
 */
function load(key, file, revision) {
  return new Promise((resolve) => {
    const script = make("script", { src: revision === undefined ? file : `${file}?${revision}` });
    for (const event of ["load", "error"]) {
      script.addEventListener(event, () => {
        resolve(arrivals.get(key));
        arrivals.delete(key);
        script.remove();
      });
    }
    document.head.append(script);
  });
}

/**
 * Runs loads one after another, so that an older part never replaces a newer.
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
function inTurn(work) {
  const result = cache.queue.then(work);
  cache.queue = result;
  return result;
}

/** @returns {Promise<SourceFiles | undefined>} */
function loadSource() {
  return inTurn(async () => {
    const count = run.live && run.live.sourceFileCount;
    const isCurrent = cache.source && cache.sourceFileCount === count;
    if (!run.hasSource || isCurrent) return cache.source;
    const source = /** @type {SourceFiles | undefined} */ (await load("source", "source.js", count));
    Object.assign(cache, { source, sourceFileCount: count });
    return source;
  });
}

/**
 * A test's data. Of a running test, only the parts that can have changed are loaded again.
 * @param {Test} test
 * @returns {Promise<TestData | undefined>}
 */
function loadTest(test) {
  return inTurn(async () => {
    const known = cache.test.get(test.folder);
    if (known && known.revision === test.revision) return known;
    /** @type {TestData} */
    const data = (test.parts && known) || { steps: [], stacks: [], lives: new Map(), leaks: new Map(), holdings: [], pictures: [] };
    for (let number = data.parts || 1; number <= (test.parts || 1); number += 1) {
      const name = test.parts ? `${number}-${test.folder}` : test.folder;
      const part = /** @type {Part | undefined} */ (await load(name, `viewer/${name}.js`, test.revision));
      if (!part) return known;
      addPart(data, part, number, test.revision);
      for (let file = 1; file < (part.files || 1); file += 1) {
        const piece = /** @type {Part | undefined} */ (await load(`more${file}-${name}`, `viewer/more${file}-${name}.js`, test.revision));
        if (!piece) return known;
        addPart(data, { ...piece, pictures: part.pictures }, number, test.revision);
      }
    }
    Object.assign(data, { revision: test.revision, parts: test.parts });
    cache.test.set(test.folder, data);
    return data;
  });
}

/**
 * @param {TestData} data
 * @param {Part} part
 * @param {number} number
 * @param {number | undefined} revision
 * @returns {void}
 */
function addPart(data, part, number, revision) {
  data.steps.length = part.first - 1;
  for (const step of part.steps) data.steps.push(step);
  data.stacks = part.stacks;
  const old = data.pictures[number - 1] || [];
  data.pictures[number - 1] = part.pictures.map((range, index) => old[index] || { ...range, revision });
  for (const holding of part.holdings) data.holdings[holding.position] = holding;
  for (const life of part.objects) {
    const before = data.lives.get(life.id);
    if (before && before.leak) setLeaksAt(data, before.leak.step, leaksAt(data, before.leak.step).filter((other) => other !== before));
    if (life.leak) setLeaksAt(data, life.leak.step, [...leaksAt(data, life.leak.step), life]);
    data.lives.set(life.id, life);
  }
}

/**
 * The objects that leak at a step.
 * @param {TestData} data
 * @param {number} step
 * @returns {Life[]}
 */
function leaksAt(data, step) {
  return data.leaks.get(step) || [];
}

/**
 * @param {TestData} data
 * @param {number} step
 * @param {Life[]} lives
 * @returns {void}
 */
function setLeaksAt(data, step, lives) {
  if (lives.length) data.leaks.set(step, lives);
  else data.leaks.delete(step);
}

/**
 * The newest range of pictures that has a step.
 * @param {TestData} data
 * @param {number} step
 * @returns {Pictures | undefined}
 */
function picturesAt(data, step) {
  return data.pictures.flat().filter(({ first, last }) => first <= step && step <= last).pop();
}
