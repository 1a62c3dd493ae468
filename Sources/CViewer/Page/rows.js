// A list that makes elements only for the rows in view, so that an hour of steps opens as fast as a minute.

/**
 * Up to this many rows are all made, each as tall as its text.
 * @type {number}
 */
const SHORT_LIST = 300;

/**
 * The rows that are made beyond each edge of the view.
 * @type {number}
 */
const SPARE_ROWS = 10;

class Rows {
  /**
   * @param {HTMLElement} list
   * @param {number} rowHeight In pixels, for a long list.
   */
  constructor(list, rowHeight) {
    this.list = list;
    this.rowHeight = rowHeight;
    this.count = 0;
    /** @type {(index: number) => HTMLElement} */
    this.makeRow = () => make("li", {});
    this.first = 0;
    this.end = 0;
    list.style.setProperty("--row", `${rowHeight}px`);
    list.addEventListener("scroll", () => this.draw(false));
    new ResizeObserver(() => this.draw(false)).observe(list);
  }

  /**
   * @param {number} count
   * @param {(index: number) => HTMLElement} makeRow
   * @param {number} [revealed] The index of a row to scroll to.
   * @returns {void}
   */
  show(count, makeRow, revealed) {
    Object.assign(this, { count, makeRow });
    this.list.classList.toggle("long", count > SHORT_LIST);
    this.draw(true);
    if (revealed === undefined) return;
    if (revealed < this.first || revealed >= this.end) {
      this.list.scrollTop = revealed * this.rowHeight - this.list.clientHeight / 2;
      this.draw(true);
    }
    this.list.children[revealed - this.first].scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {boolean} hasChanged
   * @returns {void}
   */
  draw(hasChanged) {
    const { list, rowHeight, count } = this;
    const top = list.scrollTop;
    const isLong = count > SHORT_LIST;
    const end = isLong ? Math.min(count, Math.ceil((top + list.clientHeight) / rowHeight) + SPARE_ROWS) : count;
    const first = isLong ? Math.min(end, Math.max(0, Math.floor(top / rowHeight) - SPARE_ROWS)) : 0;
    if (!hasChanged && first === this.first && end === this.end) return;
    const focused = [...list.children].findIndex((row) => row === document.activeElement) + this.first;
    const hadFocus = list !== document.activeElement && list.contains(document.activeElement);
    Object.assign(this, { first, end });
    list.style.setProperty("--above", `${first * rowHeight}px`);
    list.style.setProperty("--below", `${(count - end) * rowHeight}px`);
    fill(list, Array.from({ length: end - first }, (_, offset) => this.makeRow(first + offset)));
    list.scrollTop = top;
    const successor = hadFocus && (list.querySelector("[aria-current]") || list.children[focused - first]);
    if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  }
}
