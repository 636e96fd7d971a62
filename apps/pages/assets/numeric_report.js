// The page of `skelkern evaluate --numeric --report`.

const PLOT = { size: 460, margin: 56, edge: 14 };
const figureOf = figureFinder();
const rounded = (number) =>
  number?.toLocaleString("en-GB", { maximumSignificantDigits: 4 }) ?? "none";
const correlationText = (value) => value?.toFixed(3) ?? "none";

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** About five round numbers between the two. */
function ticksBetween(low, high) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((s) => (high - low) / s <= 7);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** Predictions against labels, on one scale, so that a perfect answer lies on the diagonal. */
function scatterPlot(onPick) {
  const { size, margin, edge } = PLOT;
  const numbers = page.estimates.flatMap(({ truth, value }) => [truth, value]);
  const least = numbers.reduce((a, b) => Math.min(a, b), numbers[0] ?? 0);
  const most = numbers.reduce((a, b) => Math.max(a, b), least);
  const pad = (most - least) / 25 || 1;
  const [low, high] = [least - pad, most + pad];
  const x = (number) => margin + ((number - low) / (high - low)) * (size - margin - edge);
  const y = (number) => size - x(number);
  const line = (kind, x1, y1, x2, y2) =>
    shape("line", { class: kind, x1: x(x1), y1: y(y1), x2: x(x2), y2: y(y2) });
  const ticks = ticksBetween(low, high).flatMap((tick) => [
    line("grid", tick, low, tick, high),
    line("grid", low, tick, high, tick),
    shape("text", { x: x(tick), y: size - margin + 16 }, rounded(tick)),
    shape("text", { class: "end", x: margin - 6, y: y(tick) + 4 }, rounded(tick)),
  ]);
  const plot = shape(
    "svg",
    { class: "scatter", viewBox: `0 0 ${size} ${size}`, role: "img" },
    shape("title", {}, "Each clip's prediction against its label"),
    ...ticks,
    line("ideal", low, low, high, high),
    shape("text", { x: x((low + high) / 2), y: size - 16 }, "label"),
    shape("text", { transform: `translate(12 ${y((low + high) / 2)}) rotate(-90)` }, "predicted"),
  );
  const points = new Map();
  for (const estimate of page.estimates) {
    const place = { cx: x(estimate.truth), cy: y(estimate.value), r: 3.5 };
    const point = plot.appendChild(shape("circle", place, shape("title", {}, estimate.name)));
    point.onclick = () => onPick(estimate);
    points.set(estimate, point);
  }
  return { plot, points };
}

const title = element("h2");
const about = element("p.faint");
const player = new Player([""]);
const detail = element("section.card", element("div", title, about), player.node);
const { plot, points } = scatterPlot(showEstimate);

function showEstimate(estimate) {
  detail.hidden = !estimate;
  plot.querySelector(".chosen")?.classList.remove("chosen");
  if (!estimate) return;
  const { name, subject, truth, value } = estimate;
  plot.appendChild(points.get(estimate)).classList.add("chosen");
  title.textContent = `Labelled ${rounded(truth)}, predicted ${rounded(value)}`;
  about.textContent = subject ? `${name} · subject ${subject}` : name;
  player.show([figureOf(estimate)]);
}

const gallery = new Gallery(page.estimates, {
  filters: { subject: { all: "Any subject", value: (estimate) => estimate.subject } },
  figure: figureOf,
  caption: ({ name, truth, value }) => [
    element("div", `${rounded(truth)} → ${rounded(value)}`),
    element("div.faint", name),
  ],
  onSelect: showEstimate,
  detail,
});

const splitTable = sortableTable(
  [
    { title: "Split", value: (row) => row.name },
    numberColumn("Trained", "training_clips"),
    numberColumn("Tested", "test_clips"),
    numberColumn("Correlation", "correlation", correlationText),
    numberColumn("Mean error", "mean_absolute_error", rounded),
  ],
  page.splits,
);

document.title = `Correlation ${correlationText(page.correlation)} on ${page.data} · skelkern`;
document.body.append(
  trialHeader(
    headlineFigure(correlationText(page.correlation), "correlation"),
    headlineFigure(rounded(page.mean_absolute_error), "mean absolute error"),
    headlineFigure(rounded(page.baseline_error), "with one answer for all"),
    headlineFigure(whole(page.estimates.length), `of ${counted(page.clips, "clip")} given a number`),
  ),
  element("div.pair", card("Predicted against labelled", plot), detail),
  element(
    "div.pair.browser",
    card("Clips, furthest off first", gallery.node),
    card("Splits", scrolling("div.scroll", "Splits", splitTable)),
  ),
  findingCards(),
);
gallery.filter({});
