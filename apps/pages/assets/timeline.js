// The page of whole recordings: truth against what was found, the scores, and the skeleton.

const ROW = 18; // pixels
const NAME_WIDTH = isPhone() ? 80 : 130;
const labels = [
  ...new Set(page.recordings.flatMap((one) => [...one.classes, ...one.truth.map((s) => s.label)])),
];
const tint = (label) => `hsl(${(labels.indexOf(label) * 137.5 + 210) % 360} 62% 50%)`;
const decimal = (value) => value?.toFixed(3) ?? "";

/** Bars that overlap get rows of their own. */
function inRows(bars) {
  const rows = [[]];
  for (const bar of [...bars].sort((a, b) => a.from - b.from)) {
    const row = rows.find((own) => !own.length || own.at(-1).to <= bar.from + 1);
    row ? row.push(bar) : rows.push([bar]);
  }
  return rows;
}

function drawBars(context, bars, x, y, named) {
  for (const { label, from, to } of bars) {
    const [left, width] = [x(from), Math.max(x(to) - x(from), 1)];
    context.fillStyle = tint(label);
    context.fillRect(left, y + 1, width, ROW - 2);
    context.fillStyle = "white";
    if (named && context.measureText(label).width < width - 6) {
      context.fillText(label, left + 3, y + ROW / 2);
    }
  }
}

/** One recording, large. Its frames go by their places, from 0. */
class Timeline {
  constructor(onPick) {
    this.canvas = element("canvas.timeline", { role: "img", ariaLabel: "Timeline", tabIndex: 0 });
    this.canvas.onclick = (event) => onPick(this.frameAt(event.offsetX));
    this.canvas.onpointermove = (event) => this.describe(this.frameAt(event.offsetX));
    this.canvas.onkeydown = ({ key }) => {
      const starts = this.recording.found.map((bar) => bar.from);
      const next =
        key === "ArrowRight"
          ? starts.find((from) => from > this.cursor + 1)
          : key === "ArrowLeft" && starts.findLast((from) => from < this.cursor - 15);
      if (Number.isInteger(next)) onPick(next);
    };
    this.zoom = element("input.grow", { type: "range", min: 0, step: "any", ariaLabel: "Zoom" });
    this.readout = element("p.faint");
    this.node = element(
      "div.stack",
      this.canvas,
      element("label.row.faint", "Zoom", this.zoom),
      this.readout,
    );
  }

  show(recording) {
    const rows = (name, bars) => inRows(bars).map((own, i) => ({ name: i ? "" : name, bars: own }));
    const truth = recording.truth.length ? rows("labelled", recording.truth) : [];
    Object.assign(this, { recording, cursor: 0, first: 0, levels: atob(recording.scores) });
    this.rows = [...truth, ...rows("found", recording.found)];
    this.canvas.style.height = `${ROW * (this.rows.length + recording.classes.length + 0.5)}px`;
    Object.assign(this.zoom, { max: Math.log(Math.max(recording.frames / 60, 1)), value: 0 });
    this.readout.textContent = "Click to play from there. The arrow keys go from bout to bout.";
  }

  get span() {
    return this.recording.frames / Math.exp(this.zoom.valueAsNumber);
  }

  frameAt(x) {
    const share = Math.max(x - NAME_WIDTH, 0) / (this.canvas.clientWidth - NAME_WIDTH);
    return Math.min(Math.floor(this.first + share * this.span), this.recording.frames - 1);
  }

  describe(frame) {
    const here = (bars) =>
      bars
        .filter((bar) => bar.from <= frame && frame < bar.to)
        .map((bar) => `${bar.label} (${bar.start} to ${bar.end})`)
        .join(", ") || "nothing";
    const { truth, found } = this.recording;
    const labelled = truth.length ? `Labelled: ${here(truth)} · ` : "";
    this.readout.textContent = `${labelled}Found: ${here(found)}`;
  }

  /** The view turns the page when the cursor leaves it. */
  draw(cursor) {
    const { recording, span } = this;
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const state = [recording, cursor, span, width, colour("ink")];
    if (this.drawn?.every((value, i) => value === state[i])) return;
    Object.assign(this, { cursor, drawn: state });
    if (cursor < this.first || cursor > this.first + span) this.first = cursor - span / 5;
    this.first = Math.max(0, Math.min(this.first, recording.frames - span));
    const x = (frame) => NAME_WIDTH + ((frame - this.first) / span) * (width - NAME_WIDTH);
    const context = freshContext(this.canvas, width, height);
    Object.assign(context, { font: "12px system-ui", textBaseline: "middle" });
    context.fillStyle = colour("well");
    const known = recording.reviewed.length ? recording.reviewed : [{ from: 0, to: recording.frames }];
    for (const { from, to } of known) context.fillRect(x(from), 0, x(to) - x(from), height);
    this.rows.forEach(({ bars }, row) => drawBars(context, bars, x, row * ROW, true));
    const top = (this.rows.length + 0.5) * ROW;
    recording.classes.forEach((label, row) => {
      context.fillStyle = tint(label);
      this.drawScores(context, row, top + (row + 1) * ROW, width);
    });
    context.fillStyle = colour("ink");
    context.fillRect(x(cursor), 0, 1.5, height);
    context.clearRect(0, 0, NAME_WIDTH, height);
    const name = (text, y) => context.fillText(text, 0, y + ROW / 2, NAME_WIDTH - 8);
    this.rows.forEach((row, i) => name(row.name, i * ROW));
    context.fillStyle = colour("faint");
    recording.classes.forEach((label, row) => name(label, top + row * ROW));
  }

  // Each pixel has the highest score under it.
  drawScores(context, row, floor, width) {
    const { classes, columns, frames } = this.recording;
    const columnAt = (x) => Math.floor((this.frameAt(x) * columns) / frames);
    for (let x = NAME_WIDTH; x < width; ++x) {
      let level = 0;
      for (let column = columnAt(x); column <= columnAt(x + 1); ++column) {
        level = Math.max(level, this.levels.charCodeAt(column * classes.length + row));
      }
      context.fillRect(x, floor, 1, (-level / 255) * (ROW - 2));
    }
  }
}

const heading = element("h2");
const player = new Player([""]);
const timeline = new Timeline((frame) => {
  player.phase = frame / Math.max(timeline.recording.frames - 1, 1);
  player.setPlaying(true);
  timeline.describe(frame);
});
const entries = page.recordings.map((recording) => {
  const strip = element("canvas.strip");
  const figure = recording.frame_f1 === undefined ? "" : `frame F1 ${decimal(recording.frame_f1)}`;
  const onclick = (event) => {
    showRecording(recording);
    if (isStacked()) goTo(heading.parentNode, timeline.canvas);
    if (event.target !== strip) return;
    player.phase = event.offsetX / strip.clientWidth;
    player.setPlaying(true);
  };
  const about = element("div", recording.name, element("div.faint", figure));
  return { recording, strip, node: element("button.recording", { onclick }, about, strip) };
});

function showRecording(recording) {
  heading.textContent = recording.name + (recording.subject && ` · subject ${recording.subject}`);
  for (const entry of entries) entry.node.ariaPressed = entry.recording === recording;
  timeline.show(recording);
  const motion = recording.motion && new Motion(recording.motion, page.layout);
  player.show([{ motion, excuse: "The page has no room for this skeleton" }]);
  player.setPlaying(false);
  player.phase = 0;
}

function drawStrips() {
  for (const { recording, strip } of entries) {
    const context = freshContext(strip, strip.clientWidth, 2 * ROW);
    const x = (frame) => (frame / recording.frames) * strip.clientWidth;
    drawBars(context, recording.truth, x, 0, false);
    drawBars(context, recording.found, x, ROW, false);
  }
}

function scoreCards({ scores }) {
  const figure = (value, caption) => element("div", element("b", value), element("span.faint", caption));
  const figures = element(
    "div.figures",
    figure(decimal(scores.frame_f1), "frame F1"),
    figure(decimal(scores.event_f1), `event F1 at an overlap of ${scores.overlap}`),
    figure(decimal(scores.jaccard), "Jaccard index, by SHREC’s rule"),
    figure(scores.false_alarms_a_minute.toFixed(2), "false alarms a minute"),
    scores.delay?.median ? figure(`${scores.delay.median.toFixed(2)} s`, "median delay") : null,
  );
  const columns = [
    { title: "class", value: (row) => row.label },
    numberColumn("actions", "actions"),
    numberColumn("events", "events"),
    numberColumn("precision", "precision", decimal),
    numberColumn("recall", "recall", decimal),
    numberColumn("event F1", "f1", decimal),
    numberColumn("frame F1", "frame_f1", decimal),
  ];
  const table = scrolling("div.scroll", "Classes", sortableTable(columns, scores.classes));
  return [element("section.card", figures), card("By class", table)];
}

const [figures, byClass] = page.scores.actions > 0 ? scoreCards(page) : [];
const list = element("div.scroll", entries.map((entry) => entry.node));
document.title = `${page.title} · skelkern`;
document.body.append(
  ...[
    element("header", element("h1", page.title), element("p.faint", counted(entries.length, "recording"))),
    figures,
    element("section.card", heading, timeline.node),
    element(
      "div.pair",
      element("section.card", player.node),
      card("Recordings", element("p.faint", "Labelled above, and found below."), list),
    ),
    byClass,
  ].filter(Boolean),
);
showRecording(page.recordings[0]);
new ResizeObserver(drawStrips).observe(list);
animate(timeline.node, () => timeline.draw(player.phase * (timeline.recording.frames - 1)));
