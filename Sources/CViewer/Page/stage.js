// The picture: zooming, panning, and the buttons that lie over its coordinators and screens.

/**
 * The margin that Graphviz puts around a picture, in points.
 * @type {number}
 */
const PAD = 14.4;

/**
 * The scale below which a map's names cannot be read.
 * @type {number}
 */
const READABLE_SCALE = 0.3;

/** @type {{x: number, y: number, scale: number, width: number, height: number, isFitted: boolean}} */
const view = { x: 0, y: 0, scale: 1, width: 1, height: 1, isFitted: true };

/** @returns {void} */
function applyView() {
  byId("sheet").style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
}

/** @returns {void} */
function fit() {
  const { clientWidth, clientHeight } = byId("stage");
  view.scale = Math.min(clientWidth / view.width, clientHeight / view.height, 1.5);
  view.x = (clientWidth - view.width * view.scale) / 2;
  view.y = 0;
  view.isFitted = true;
  applyView();
}

/**
 * Zooms about a point of the stage, by default its middle.
 * @param {number} factor
 * @param {number} [x]
 * @param {number} [y]
 * @returns {void}
 */
function zoom(factor, x = byId("stage").clientWidth / 2, y = byId("stage").clientHeight / 2) {
  const change = Math.max(0.05, Math.min(view.scale * factor, 6)) / view.scale;
  view.scale *= change;
  pan((x - view.x) * (1 - change), (y - view.y) * (1 - change));
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {void}
 */
function pan(x, y) {
  view.x += x;
  view.y += y;
  view.isFitted = false;
  applyView();
}

/**
 * Sizes the picture at one pixel a point, which is the unit of the regions.
 * @param {number} width
 * @param {number} height
 * @returns {void}
 */
function sizePicture(width, height) {
  Object.assign(view, { width, height });
  Object.assign(byId("frame").style, { width: `${width}px`, height: `${height}px` });
  fit();
}

/**
 * @param {Test} test
 * @param {TestData} data
 * @param {Place} place
 * @returns {void}
 */
function showFrame(test, data, place) {
  const pictures = picturesAt(data, place.step);
  byId("missing").hidden = Boolean(pictures);
  byId("sheet").hidden = !pictures;
  if (!pictures) return explainMissingPicture(data, place.step);
  const [width, height] = [pictures.width + 2 * PAD, pictures.height + 2 * PAD];
  if (width !== view.width || height !== view.height) sizePicture(width, height);
  const query = pictures.revision === undefined ? "" : `?${pictures.revision}`;
  byId("frame").setAttribute("src", `snapshots/${test.folder}/${String(place.step).padStart(4, "0")}.svg${query}`);
  byId("frame").setAttribute("alt", `Step ${place.step}: ${data.steps[place.step - 1].text}`);
  const focused = [...byId("regions").children].find((button) => button === document.activeElement);
  const regions = pictures.regions.filter((region) => region.first <= place.step && place.step <= region.last);
  const buttons = regions.map(({ id, box: [x, y, width, height] }) =>
    make("button", {
      type: "button",
      title: id,
      "aria-label": id,
      "aria-pressed": String(id === place.node),
      "data-node": id,
      style: `left: ${x + PAD}px; top: ${y + PAD}px; width: ${width}px; height: ${height}px`,
    }),
  );
  fill(byId("regions"), buttons);
  const successor = focused && buttons.find((button) => button.title === focused.getAttribute("title"));
  if (successor) successor.focus({ preventScroll: true });
}

/**
 * @param {TestData | undefined} data
 * @param {number} step
 * @returns {void}
 */
function explainMissingPicture(data, step) {
  const command = `navviz render --steps ${Math.max(1, step - 50)}-${step + 50}`;
  const hasOthers = data && data.pictures.flat().length > 0;
  const advice = hasOthers ? `This step has no picture. Draw it with \`${command}\`` : "This test has no pictures here. Draw them with `navviz render`";
  byId("missing").replaceChildren(...sentence(`${advice}${run.live ? ", once the run is over" : ""}.`));
}

/**
 * Fits a map to the stage, or only to its width if the map is too tall to be read whole.
 * @param {HTMLImageElement} frame
 * @returns {void}
 */
function sizeFlowMap(frame) {
  sizePicture(frame.naturalWidth, frame.naturalHeight);
  const { clientWidth } = byId("stage");
  if (view.scale < READABLE_SCALE) zoom(Math.min(clientWidth / view.width, 1) / view.scale, clientWidth / 2, 0);
}

/** @returns {void} */
function showFlowMap() {
  const frame = /** @type {HTMLImageElement} */ (byId("frame"));
  fill(byId("regions"), []);
  frame.addEventListener("load", () => currentPlace().isMap && sizeFlowMap(frame), { once: true });
  const { flow } = currentPlace();
  input("maps").value = flow ? flow.file : "";
  frame.alt = `The flow map${flow ? ` of ${flow.name}` : ""}. The findings page lists the exits that no test took.`;
  frame.src = flow ? flow.file : "flows.svg";
}

/**
 * Offers the further maps that a large app has, one for each leaking flow.
 * @returns {void}
 */
function listFlowMaps() {
  const options = run.leakingFlows.map(({ name, file }) => make("option", { value: file }, `LEAK: ${name}`));
  fill(byId("maps"), [make("option", { value: "" }, "The whole app"), ...options]);
  byId("maps").hidden = options.length === 0;
  byId("maps").addEventListener("change", () => {
    location.hash = `flows=${input("maps").value}`;
  });
}

/** @returns {void} */
function watchStage() {
  const stage = byId("stage");
  stage.addEventListener("pointermove", (event) => {
    if (event.buttons === 1) pan(event.movementX, event.movementY);
  });
  stage.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const { left, top } = stage.getBoundingClientRect();
      // A pinch arrives as a wheel event with the control key.
      if (!event.ctrlKey && !event.metaKey) return pan(-event.deltaX, -event.deltaY);
      zoom(Math.exp(-event.deltaY / 200), event.clientX - left, event.clientY - top);
    },
    { passive: false },
  );
  new ResizeObserver(() => view.isFitted && fit()).observe(stage);
  byId("zoom-in").addEventListener("click", () => zoom(1.25));
  byId("zoom-out").addEventListener("click", () => zoom(0.8));
  byId("zoom-fit").addEventListener("click", fit);
}
