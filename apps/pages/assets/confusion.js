// The confusion matrix, on a canvas because 120 classes make 14,400 cells.

const SMALLEST_LABELLED_CELL = 11;
const SMALLEST_NUMBERED_CELL = 19;
const SMALLEST_TOUCHED_CELL = 26;
const CONFUSIONS_LISTED = 6;
const MATRIX_FONT = "11px system-ui";

class ConfusionMatrix {
  /** `counts` is [true][predicted]. `onPick(label, predicted)` is told of a chosen cell. */
  constructor(labels, counts, onPick) {
    Object.assign(this, { labels, counts, onPick, enlarged: false });
    this.totals = counts.map((row) => row.reduce((sum, count) => sum + count, 0));
    this.mistakes = counts
      .flatMap((row, truth) => row.map((count, answer) => ({ count, cell: [truth, answer] })))
      .filter(({ count, cell }) => count > 0 && cell[0] !== cell[1])
      .sort((a, b) => b.count - a.count)
      .map(({ cell }) => cell);
    this.canvas = element("canvas", { role: "img", ariaLabel: "The confusion matrix" });
    this.canvas.onpointermove = (event) => this.describe(this.cellAt(event));
    this.canvas.onpointerleave = () => this.describe(null);
    this.canvas.onclick = (event) => this.pick(this.cellAt(event));
    // The keyboard's way in: one button, which the arrow keys move from cell to cell.
    this.place = this.mistakes[0] ?? [0, 0];
    this.cursor = element("button.cell", {
      onclick: () => this.pick(this.place),
      onfocus: () => this.describe(this.place),
      onkeydown: (event) => this.steer(event),
    });
    this.frame = element("div.matrix", element("div", this.canvas, this.cursor));
    this.readout = element("p.faint.readout.grow", { role: "status" });
    this.zoom = element("button", { onclick: () => this.draw(!this.enlarged) });
    const commonest = this.mistakes
      .slice(0, CONFUSIONS_LISTED)
      .map((cell) => element("button", { onclick: () => this.pick(cell) }, this.inWords(cell)));
    this.node = element(
      "div.stack",
      this.frame,
      element("div.row", this.readout, this.zoom),
      element("div.row.commonest", commonest),
    );
    this.describe(null);
    addEventListener("resize", () => this.draw());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  cellAt({ offsetX, offsetY }) {
    const cell = [offsetY, offsetX].map((offset) => Math.floor((offset - this.margin) / this.cell));
    return cell.every((index) => index >= 0 && index < this.labels.length) ? cell : null;
  }

  pick(cell) {
    if (!cell) return;
    this.moveTo(cell);
    this.onPick(...cell.map((index) => this.labels[index]));
  }

  steer(event) {
    const [row, column] = this.place;
    const last = this.labels.length - 1;
    const wanted = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - 10, column],
      PageDown: [row + 10, column],
      Home: [row, 0],
      End: [row, last],
    }[event.key];
    if (!wanted || event.altKey) return;
    event.preventDefault();
    this.moveTo(wanted.map((index) => Math.max(0, Math.min(index, last))));
    this.describe(this.place);
    this.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  moveTo(place) {
    this.place = place;
    const [top, left] = place.map((index) => `${this.margin + index * this.cell}px`);
    Object.assign(this.cursor.style, { top, left, width: `${this.cell}px`, height: `${this.cell}px` });
    this.cursor.ariaLabel = this.inWords(place);
  }

  inWords([row, column]) {
    const share = `${whole(this.counts[row][column])} of ${whole(this.totals[row])}`;
    return `${this.labels[row]} taken for ${this.labels[column]}: ${share}`;
  }

  describe(cell) {
    this.readout.textContent = cell
      ? this.inWords(cell)
      : "Rows are true classes, columns predictions. Choose a cell for its clips; the arrow keys " +
        "move between them.";
  }

  // Where the names do not fit, the whole matrix is shown without them until it is enlarged.
  draw(enlarged = this.enlarged) {
    this.enlarged = enlarged;
    const count = this.labels.length;
    const room = this.frame.offsetWidth;
    const longest = this.labels.reduce((most, label) => Math.max(most, label.length), 0);
    const nameRoom = Math.min(130, 14 + 6.5 * longest, room / 3);
    const fitted = (room - nameRoom) / count;
    const crowded = fitted < (isPhone() ? SMALLEST_TOUCHED_CELL : SMALLEST_LABELLED_CELL);
    const named = enlarged || fitted >= SMALLEST_LABELLED_CELL;
    this.margin = named ? nameRoom : 0;
    this.cell =
      crowded && enlarged
        ? Math.min(isPhone() ? SMALLEST_TOUCHED_CELL : SMALLEST_NUMBERED_CELL, 4000 / count)
        : Math.min(34, (Math.min(room - 4, 556) - this.margin) / count);
    this.zoom.hidden = !crowded;
    this.zoom.textContent = enlarged ? "Fit" : "Enlarge";
    const side = Math.floor(this.margin + count * this.cell);
    this.frame.style.maxHeight = "560px";
    this.canvas.style.width = this.canvas.style.height = `${side}px`;
    const context = freshContext(this.canvas, side, side);
    Object.assign(context, { font: MATRIX_FONT, textBaseline: "middle" });
    this.drawCells(context);
    if (named) this.drawNames(context);
    this.moveTo(this.place);
  }

  drawCells(context) {
    const { cell, margin } = this;
    const size = cell - (cell >= SMALLEST_LABELLED_CELL ? 1 : 0);
    const [well, accent, wrong, ink, paper] = ["well", "accent", "wrong", "ink", "card"].map(
      colour,
    );
    context.textAlign = "center";
    this.counts.forEach((counts, row) =>
      counts.forEach((count, column) => {
        const [x, y] = [margin + column * cell, margin + row * cell];
        const strength = count ? 0.12 + 0.88 * Math.sqrt(count / this.totals[row]) : 1;
        context.globalAlpha = strength;
        context.fillStyle = !count ? well : row === column ? accent : wrong;
        context.fillRect(x, y, size, size);
        context.globalAlpha = 1;
        if (!count || cell < SMALLEST_NUMBERED_CELL) return;
        context.fillStyle = strength > 0.7 ? paper : ink;
        context.fillText(count, x + size / 2, y + size / 2 + 1, size - 2);
      }),
    );
  }

  drawNames(context) {
    context.fillStyle = colour("ink");
    this.labels.forEach((label, index) => {
      let letters = [...label].slice(0, 40);
      while (context.measureText(letters.join("")).width > this.margin - 8 && letters.length > 1) {
        letters = [...letters.slice(0, -2), "…"];
      }
      const middle = this.margin + (index + 0.5) * this.cell;
      context.textAlign = "right";
      context.fillText(letters.join(""), this.margin - 6, middle);
      context.save();
      context.rotate(-Math.PI / 2);
      context.textAlign = "left";
      context.fillText(letters.join(""), 6 - this.margin, middle);
      context.restore();
    });
  }
}
