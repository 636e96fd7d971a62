// The page of `skelkern view`.

const title = element("h2");
const about = element("p.faint");
const refusal = element("p.wrong");
const player = new Player(["As read", `As the recipe ‘${page.recipe}’ prepares it`]);
const sides = element(
  "p.faint",
  element("span.left-side", "● left"),
  " and ",
  element("span.right-side", "● right"),
  ". Missing joints are not drawn. Figures are scaled to fit.",
);
const detail = element("section.card", element("div", title, about), player.node, refusal, sides);

const rawFigure = (clip) => ({ motion: new Motion(clip.raw, page.layout) });

function describeClip({ label, subject, raw }) {
  const thinned = raw.numbers.length < raw.frames ? ` (${whole(raw.numbers.length)} shown)` : "";
  return [
    label || "no label",
    subject && `subject ${subject}`,
    counted(raw.frames, "frame") + thinned,
    raw.seconds && `${raw.seconds.toFixed(1)} s`,
    raw.people > 1 && `${raw.people} people`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function showClip(clip) {
  detail.hidden = !clip;
  if (!clip) return;
  title.textContent = clip.name;
  about.textContent = describeClip(clip);
  refusal.textContent = clip.refusal ?? "";
  refusal.hidden = !clip.refusal;
  const motion = clip.prepared && new Motion(clip.prepared, page.prepared_layout);
  player.show([rawFigure(clip), { motion, excuse: "The recipe cannot prepare this clip" }]);
}

const gallery = new Gallery(page.clips, {
  filters: {
    label: { all: "Any class", value: (clip) => clip.label },
    subject: { all: "Any subject", value: (clip) => clip.subject },
  },
  figure: rawFigure,
  caption: (clip) => [element("div", clip.label || "no label"), element("div.faint", clip.name)],
  onSelect: showClip,
  detail,
});

const { layout, clips, total } = page;
const sampled =
  clips.length < total ? `, of which this page has room for ${whole(clips.length)}` : "";
document.title = `${page.title} · skelkern`;
document.body.append(
  element(
    "header",
    element("h1", page.title),
    element(
      "p.faint",
      `${counted(total, "clip")}${sampled} · ${counted(layout.joints.length, "joint")} in ${layout.axes}-D`,
    ),
  ),
  element("div.pair.browser", element("section.card", gallery.node), detail),
  card("How it was read", facts([["layout", layout.name], ...page.notes])),
);
gallery.refresh();
