// What the reports of classes and of numbers have in common.

const headlineFigure = (value, meaning) =>
  element("div", element("b", value), element("span.faint", meaning));

const trialHeader = (...figures) =>
  element(
    "header.card",
    element("h1", page.data),
    element("div.figures", figures),
    facts([
      ["Protocol", `${page.protocol}: ${page.protocol_description}`],
      ["Recipe", `${page.recipe}: ${counted(page.dimensions, "dimension")}`],
    ]),
  );

/** Finds the stick figure of anything that has a `clip`. */
function figureFinder() {
  const packed = new Map(page.motions.map((motion) => [motion.clip, motion]));
  const find = ({ clip }) =>
    packed.has(clip)
      ? { motion: new Motion(packed.get(clip), page.layout) }
      : { excuse: "No room on the page" };
  return Object.assign(find, { has: ({ clip }) => packed.has(clip) });
}

function influenceCard() {
  const used = page.influences.filter(({ share }) => share > 0);
  const unused = page.influences.filter(({ share }) => share === 0).map(({ about }) => about);
  return card(
    "What was found to matter",
    element(
      "dl.influences",
      used.flatMap(({ about, share }) => [element("dt.number", meter(share)), element("dd", about)]),
    ),
    unused.length ? element("p.faint", `Given no weight: ${unused.join("; ")}.`) : null,
  );
}

function findingCards() {
  const weighed = page.influences.length > 1;
  const chosen = card(
    "Chosen from the training clips",
    facts(Object.entries(page.chosen).filter(([key]) => !(weighed && key.startsWith("weight of ")))),
    element("details", element("summary", "The whole recipe"), element("pre", page.toml)),
  );
  return weighed ? element("div.pair", influenceCard(), chosen) : chosen;
}
