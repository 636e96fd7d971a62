// The page of `skelkern evaluate --report`.

const JOINTS_LISTED = 8;
const figureOf = figureFinder();
const isWrong = (verdict) => verdict.predicted !== verdict.label;
const wrongClips = new Set(page.verdicts.filter(isWrong).map((verdict) => verdict.clip));
const testedClips = new Set(page.verdicts.map((verdict) => verdict.clip));
const spoken = (joint) => joint.replace(/^(.*)_(left|right)$/, "$2 $1").replaceAll("_", " ");

// Orange is always a pull towards a wrong class, and blue towards the true one.
const toneOf = (verdict, label) => (label === verdict.label ? "accent" : "wrong");

/** The joints that have a share in the decision, the largest first. */
const rankedJoints = ({ shares }) =>
  page.model_joints
    .map((joint, i) => ({ joint, share: shares[i] }))
    .filter(({ share }) => share !== 0)
    .sort((a, b) => Math.abs(b.share) - Math.abs(a.share))
    .map((entry, i) => ({ ...entry, name: `${i + 1}. ${spoken(entry.joint)}` }));

function emphasisOf(verdict) {
  if (!verdict.shares?.length) return null;
  return {
    shares: page.layout.joints.map(
      (joint) => verdict.shares[page.model_joints.indexOf(joint)] ?? 0,
    ),
    named: rankedJoints(verdict)
      .slice(0, JOINTS_LISTED)
      .map(({ joint, name }) => ({ joint: page.layout.joints.indexOf(joint), name }))
      .filter(({ joint }) => joint >= 0),
    forColour: toneOf(verdict, verdict.predicted),
    againstColour: toneOf(verdict, verdict.rival),
  };
}

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const signed = (share) => `${share < 0 ? "−" : "+"}${Math.abs(share).toFixed(3)}`;

function tinted(node, verdict, label) {
  node.style.color = `var(--${toneOf(verdict, label)})`;
  return node;
}

function shareRow(name, share, ...bar) {
  return [element("span", name), element("span.share", bar), element("span.number", signed(share))];
}

function shareBars(verdict, joints) {
  const shares = joints.map((joint) => joint.share);
  const [low, high] = [Math.min(0, ...shares), Math.max(1e-12, ...shares)];
  return joints.flatMap(({ name, share }) => {
    const bar = tinted(element("i"), verdict, share > 0 ? verdict.predicted : verdict.rival);
    bar.style.left = percent((Math.min(share, 0) - low) / (high - low));
    bar.style.width = percent(Math.abs(share) / (high - low));
    return shareRow(name, share, bar);
  });
}

/** The joints with the largest shares, then what is left, so that the rows sum to the margin. */
function shareChart(verdict) {
  const { shares, predicted, rival } = verdict;
  if (!shares?.length) return [element("p.faint", "This decision is not split by joint.")];
  const joints = rankedJoints(verdict);
  const others = joints.splice(JOINTS_LISTED).map((joint) => joint.share);
  const named = (label) => tinted(element("span", label), verdict, label);
  return [
    element("h3", "Why ", named(predicted), " and not ", named(rival)),
    element(
      "div.shares",
      shareBars(verdict, joints),
      others.length ? shareRow(counted(others.length, "other"), total(others)) : null,
      shareRow("no joint", shares.at(-1)),
    ),
    element("p.faint", `They sum to the margin, ${signed(total(shares))}.`),
  ];
}

const title = element("h2");
const about = element("p.faint");
const reasons = element("div.beside");
const player = new Player(["A disc's area is its joint's share."], reasons);
const detail = element("section.card", element("div", title, about), player.node);

function showVerdict(verdict) {
  detail.hidden = !verdict;
  if (!verdict) return;
  const { label, predicted, name, subject, score, times, tested } = verdict;
  title.textContent = isWrong(verdict)
    ? `${label}, taken for ${predicted}`
    : `${label}, recognised`;
  about.textContent = [
    name,
    subject && `subject ${subject}`,
    `score ${score.toFixed(2)}`,
    tested > 1 && `in ${times} of the ${tested} splits that tested it; the first is shown`,
  ]
    .filter(Boolean)
    .join(" · ");
  reasons.replaceChildren(...shareChart(verdict));
  player.show([{ ...figureOf(verdict), emphasis: emphasisOf(verdict) }]);
}

// Clips that can be watched come first, and among them the surest and commonest answers.
const gallery = new Gallery(
  [...page.verdicts].sort(
    (a, b) => figureOf.has(b) - figureOf.has(a) || b.times - a.times || b.score - a.score,
  ),
  {
    filters: {
      outcome: {
        all: "Wrong or right",
        value: (verdict) => (isWrong(verdict) ? "Wrong" : "Right"),
      },
      label: { all: "Any class", value: (verdict) => verdict.label },
      predicted: { all: "Taken for any", value: (verdict) => verdict.predicted },
      subject: { all: "Any subject", value: (verdict) => verdict.subject },
    },
    figure: figureOf,
    caption: (verdict) => [
      element("div", verdict.label),
      isWrong(verdict)
        ? element("div.wrong", `→ ${verdict.predicted}`)
        : element("div.right", "✓ right"),
      element("div.faint", verdict.name),
    ],
    onSelect: showVerdict,
    detail,
  },
);

function showClips(wanted) {
  gallery.filter(wanted);
  gallery.visit();
}

/** A cell that shows the mistakes of its class or subject, or if there are none, all its clips. */
const linkTo = (filter) => (value) =>
  element(
    "button",
    {
      onclick() {
        const erred = page.verdicts.some(
          (verdict) => verdict[filter] === value && isWrong(verdict),
        );
        showClips({ [filter]: value, outcome: erred ? "Wrong" : "" });
      },
    },
    value,
  );

/** For each class, the joints that did most for its right answers. */
function leadingJoints() {
  const sums = new Map();
  for (const verdict of page.verdicts) {
    if (isWrong(verdict) || !verdict.shares?.length) continue;
    const sum = sums.get(verdict.label) ?? [];
    sums.set(
      verdict.label,
      page.model_joints.map((_, i) => (sum[i] ?? 0) + verdict.shares[i]),
    );
  }
  return new Map(
    [...sums].map(([label, sum]) => {
      const order = [...sum.keys()].sort((a, b) => sum[b] - sum[a]);
      return [
        label,
        order
          .slice(0, 2)
          .map((i) => spoken(page.model_joints[i]))
          .join(", "),
      ];
    }),
  );
}

function classTable() {
  const leading = leadingJoints();
  return sortableTable(
    [
      { title: "Class", value: (row) => row.label, show: linkTo("label") },
      numberColumn("Tested", "tested"),
      numberColumn("Precision", "precision", percent),
      numberColumn("Recall", "recall", meter),
      ...(leading.size
        ? [{ title: "Known by", value: (row) => leading.get(row.label) ?? "" }]
        : []),
    ],
    page.classes.filter((row) => row.tested > 0),
  );
}

function subjectTable() {
  const subjects = page.subjects.filter((row) => row.subject);
  if (!subjects.length) return element("p.faint", "The clips have no subject ids.");
  return sortableTable(
    [
      { title: "Subject", value: (row) => row.subject, show: linkTo("subject") },
      numberColumn("Tested", "tested"),
      numberColumn("Accuracy", "accuracy", meter),
    ],
    subjects,
  );
}

const splitTable = () =>
  sortableTable(
    [
      { title: "Split", value: (row) => row.name },
      numberColumn("Trained", "training_clips"),
      numberColumn("Tested", "test_clips"),
      numberColumn("Balanced", "balanced_accuracy", percent),
      numberColumn("Accuracy", "accuracy", meter),
    ],
    page.splits,
  );

function headline() {
  const several = page.splits.length > 1;
  return trialHeader(
    headlineFigure(
      percent(page.accuracy),
      several ? `accuracy, mean of ${page.splits.length} splits` : "accuracy",
    ),
    headlineFigure(page.accuracy_interval.map(percent).join(" to "), "95% interval"),
    several ? headlineFigure(`± ${(100 * page.spread).toFixed(1)}`, "standard deviation") : null,
    headlineFigure(percent(page.balanced_accuracy), "balanced accuracy"),
    "top5_accuracy" in page ? headlineFigure(percent(page.top5_accuracy), "top-5 accuracy") : null,
    headlineFigure(percent(page.calibration_error), "calibration error"),
    headlineFigure(whole(testedClips.size), `of ${counted(page.clips, "clip")} tested`),
    headlineFigure(whole(page.classes.length), "classes"),
    headlineFigure(whole(wrongClips.size), several ? "clips wrong in some split" : "clips wrong"),
  );
}

const matrix = new ConfusionMatrix(
  page.classes.map((row) => row.label),
  page.confusion,
  (label, predicted) => showClips({ label, predicted }),
);

document.title = `${percent(page.accuracy)} on ${page.data} · skelkern`;
document.body.append(
  headline(),
  element(
    "div.pair",
    card("Confusions", matrix.node),
    card("Classes", scrolling("div.scroll", "Classes", classTable())),
  ),
  element("div.pair.browser", card("Clips", gallery.node), detail),
  element(
    "div.pair",
    card("Subjects", scrolling("div.scroll.short", "Subjects", subjectTable())),
    card("Splits", scrolling("div.scroll.short", "Splits", splitTable())),
  ),
  findingCards(),
);
matrix.draw();
gallery.filter({ outcome: wrongClips.size ? "Wrong" : "" });
