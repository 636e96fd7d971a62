// Building blocks of the pages. Labels and names only ever become text nodes, never markup.

const page = JSON.parse(document.getElementById("data").textContent);

/** `element("p.faint", { title: "…" }, "text", child)`. The properties are optional. */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  node.append(...children.flat().filter((child) => child !== null));
  return node;
}

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const whole = (number) => number.toLocaleString("en-GB");
const counted = (number, one, many = `${one}s`) => `${whole(number)} ${number === 1 ? one : many}`;
const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

const rootStyle = getComputedStyle(document.documentElement);
const colour = (name) => rootStyle.getPropertyValue(`--${name}`);

const card = (title, ...children) => element("section.card", element("h2", title), ...children);

// As in the style sheet.
const isPhone = () => matchMedia("(max-width: 600px)").matches;
const isStacked = () => matchMedia("(max-width: 900px)").matches;

/** A box that the keyboard can scroll. */
const scrolling = (selector, name, ...children) =>
  element(selector, { tabIndex: 0, role: "group", ariaLabel: name }, ...children);

/** Brings a part of the page to the top of the screen, with the focus on `target` within it. */
function goTo(part, target) {
  target?.focus({ preventScroll: true });
  part.scrollIntoView({ block: isStacked() ? "start" : "nearest" });
}

const facts = (pairs) =>
  element(
    "dl",
    pairs.flatMap(([term, text]) => [element("dt", term), element("dd", text)]),
  );

function meter(share) {
  const bar = element("span.meter");
  bar.style.background = `linear-gradient(90deg, var(--accent) ${100 * share}%, var(--line) 0)`;
  return [percent(share), bar];
}

/** A canvas's context, cleared, in CSS pixels, and as sharp as the screen allows. */
function freshContext(canvas, width, height) {
  const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/** A column of figures, for `sortableTable`. */
const numberColumn = (title, key, show = whole) => ({
  title,
  numeric: true,
  value: (row) => row[key],
  show,
});

/** A table that sorts by any column. A column is { title, value(row), show(value)?, numeric? }. */
function sortableTable(columns, rows) {
  const cell = (tag, column) => (column.numeric ? `${tag}.number` : tag);
  const body = element("tbody");
  const fill = (ordered) =>
    body.replaceChildren(
      ...ordered.map((row) =>
        element(
          "tr",
          columns.map((column) => {
            const value = column.value(row);
            return element(cell("td", column), column.show?.(value) ?? value);
          }),
        ),
      ),
    );
  const headings = columns.map((column, index) => {
    const onclick = () => {
      const sign = headings[index].ariaSort === "ascending" ? -1 : 1;
      for (const heading of headings) heading.ariaSort = null;
      headings[index].ariaSort = sign > 0 ? "ascending" : "descending";
      const compare = column.numeric ? (a, b) => a - b : naturalOrder;
      fill([...rows].sort((a, b) => sign * compare(column.value(a), column.value(b))));
    };
    return element(cell("th", column), element("button", { onclick }, column.title));
  });
  fill(rows);
  return element("table", element("thead", element("tr", headings)), body);
}
