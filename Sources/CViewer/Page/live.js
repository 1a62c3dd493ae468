// Follows a run that is still going on, by loading its status again and again.

/** @type {number} */
const POLL_MILLISECONDS = 250;

/**
 * navviz writes its status every few seconds, so one that is this old means that navviz was killed.
 * @type {number}
 */
const SILENCE_MILLISECONDS = 20000;

/** @type {{isOn: boolean, address: string}} */
const following = { isOn: false, address: "" };

/** @returns {void} */
function startFollowing() {
  byId("live").hidden = false;
  byId("follow").addEventListener("click", () => setFollowing(!following.isOn));
  // Any move but the page's own is the person's.
  addEventListener("hashchange", () => location.hash !== following.address && setFollowing(false));
  setFollowing(location.hash === "");
  poll();
}

/**
 * @param {boolean} isOn
 * @returns {void}
 */
function setFollowing(isOn) {
  following.isOn = isOn;
  byId("follow").textContent = isOn ? "Stay here" : "Follow the newest step";
  const { live } = run;
  const newest = run.tests.find(({ folder }) => live && folder === live.newest);
  if (!isOn || !newest) return;
  following.address = linkTo(newest, newest.steps, currentPlace().node);
  location.replace(following.address);
}

/** @returns {Promise<void>} */
async function poll() {
  const next = /** @type {Run | undefined} */ (await load("live", "live.js", Date.now()));
  if (next && next.live && next.live.state === "saved") return location.reload();
  if (next) showUpdate(next);
  const { state = "", time = 0 } = run.live || {};
  const isRunning = state === "running" && Date.now() - time < SILENCE_MILLISECONDS;
  const status = isRunning ? "● Running" : state === "ended" ? "Ended. Saving the recording…" : "No longer running";
  if (byId("live").textContent !== status) byId("live").textContent = status;
  byId("follow").hidden = !isRunning;
  setTimeout(poll, POLL_MILLISECONDS);
}

/**
 * Draws again only what has changed, so that a filter or a selection stays.
 * @param {Run} next
 * @returns {void}
 */
function showUpdate(next) {
  /** @type {(part: (of: Run) => unknown) => boolean} */
  const differs = (part) => JSON.stringify(part(run)) !== JSON.stringify(part(next));
  if (!differs(({ tests }) => tests)) {
    run.live = next.live;
    return;
  }
  const hasNewFindings = differs(({ sections, remarks, verdict }) => [sections, remarks, verdict]);
  const hasNewTests = differs(({ tests }) => tests.map(({ name, outcome, leaks }) => [name, outcome, leaks]));
  const hasNewPlace = differs(({ tests }) => tests.find(({ folder }) => folder === session.opened));
  const address = location.hash;
  Object.assign(run, next);
  showHeader();
  if (hasNewFindings) showOverview();
  if (hasNewTests) listTests();
  // The person may have moved just now, before the page has heard of it.
  setFollowing(following.isOn && (address === following.address || address === ""));
  if (hasNewPlace) showPlace();
}
