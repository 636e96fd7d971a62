// A clip as a stick figure on a canvas.

const MISSING_LEVEL = 0xffff;
const USUAL_RATE = 30;
const FIRST_VIEW = { yaw: 0.45, pitch: 0.18 };

/** A clip unpacked from the page's data, centred on the box that holds nearly all of it. */
class Motion {
  constructor(packed, layout) {
    Object.assign(this, { layout, people: packed.people, numbers: packed.numbers });
    this.seconds = Math.max(packed.seconds || packed.frames / USUAL_RATE, 0.2);
    const bytes = atob(packed.levels);
    this.values = Float32Array.from({ length: bytes.length / 2 }, (_, i) => {
      const level = bytes.charCodeAt(2 * i) | (bytes.charCodeAt(2 * i + 1) << 8);
      return level === MISSING_LEVEL ? NaN : level;
    });
    const spans = [0, 1, 2].map((axis) => this.span(axis));
    this.centre = spans.map(([low, high]) => (low + high) / 2);
    const [halfWidth, halfHeight, halfDepth] = spans.map(([low, high]) => (high - low) / 2);
    this.halfHeight = halfHeight;
    this.radius = Math.max(Math.hypot(halfWidth, halfDepth), halfHeight / 2, 1);
  }

  // A few wild joints must not shrink the figure to a dot.
  span(axis) {
    const seen = this.values.filter((v, i) => i % this.layout.axes === axis && !isNaN(v)).sort();
    const skipped = Math.floor(seen.length * 0.003);
    return seen.length ? [seen[skipped], seen[seen.length - 1 - skipped]] : [0, 0];
  }

  /** The frame nearest to `phase`, which runs from 0 to 1. */
  frameAt(phase) {
    return Math.round(phase * (this.numbers.length - 1));
  }

  /** [x, y, z] about the centre, or null for a joint that was not seen. */
  point(frame, person, joint) {
    const { axes, joints } = this.layout;
    const at = ((frame * this.people + person) * joints.length + joint) * axes;
    const point = this.centre.map((mid, axis) => (axis < axes ? this.values[at + axis] - mid : 0));
    return point.some(isNaN) ? null : point;
  }

  /** Between two frames, since a page may hold only some of a clip's. */
  pointAt(phase, person, joint) {
    const place = phase * (this.numbers.length - 1);
    const [from, to] = [Math.floor(place), Math.ceil(place)].map((f) =>
      this.point(f, person, joint),
    );
    if (!from || !to) return place % 1 < 0.5 ? from : to;
    return from.map((value, axis) => value + (place % 1) * (to[axis] - value));
  }
}

function projection(motion, view, width, height) {
  const { yaw, pitch } = motion.layout.axes === 3 ? view : { yaw: 0, pitch: 0 };
  const tall = motion.halfHeight * Math.cos(pitch) + motion.radius * Math.abs(Math.sin(pitch));
  const scale = 0.46 * Math.min(width / motion.radius, height / Math.max(tall, 1));
  return ([x, y, z]) => {
    const across = x * Math.cos(yaw) + z * Math.sin(yaw);
    const away = z * Math.cos(yaw) - x * Math.sin(yaw);
    const up = y * Math.cos(pitch) + away * Math.sin(pitch);
    return [width / 2 + scale * across, height / 2 - scale * up];
  };
}

function strokeLine(context, from, to) {
  context.beginPath();
  context.moveTo(...from);
  context.lineTo(...to);
  context.stroke();
}

function fillDisc(context, centre, radius) {
  context.beginPath();
  context.arc(...centre, radius, 0, 2 * Math.PI);
  context.fill();
}

function drawFloor(context, motion, project) {
  const [half, y] = [0.7 * motion.radius, -motion.halfHeight];
  Object.assign(context, { strokeStyle: colour("line"), lineWidth: 1 });
  for (const step of [-1, -0.5, 0, 0.5, 1]) {
    strokeLine(context, project([step * half, y, -half]), project([step * half, y, half]));
    strokeLine(context, project([-half, y, step * half]), project([half, y, step * half]));
  }
}

function drawBody(context, layout, points, thickness, plain) {
  const [ink, left, right] = plain
    ? Array(3).fill(colour("faint"))
    : ["ink", "left", "right"].map(colour);
  const detail = new Set(layout.detail);
  Object.assign(context, { lineCap: "round", lineWidth: thickness });
  points.forEach((point, joint) => {
    if (!point) return;
    const name = layout.joints[joint];
    const side = name.endsWith("_left") ? left : name.endsWith("_right") ? right : ink;
    context.strokeStyle = context.fillStyle = side;
    const parent = points[layout.parents[joint]];
    if (parent) strokeLine(context, parent, point);
    fillDisc(context, point, thickness * (name === "head" ? 2.6 : detail.has(joint) ? 0.3 : 0.85));
  });
}

// A disc's area is the joint's share of the decision.
function drawEmphasis(context, points, { shares, forColour, againstColour }, largestRadius) {
  const largest = Math.max(...shares.map(Math.abs), 1e-12);
  context.globalAlpha = 0.5;
  points.forEach((point, joint) => {
    if (!point) return;
    context.fillStyle = colour(shares[joint] > 0 ? forColour : againstColour);
    fillDisc(context, point, largestRadius * Math.sqrt(Math.abs(shares[joint]) / largest));
  });
  context.globalAlpha = 1;
}

// Each name has a line to its joint. Its place at the side is settled by the clip's middle frame, so
// that it holds still while the figure moves.
function drawJointNames(context, named, points, middle, width, height) {
  const placed = named
    .map((entry) => ({ ...entry, at: middle(entry.joint) ?? [width / 2, height / 2] }))
    .sort((a, b) => a.at[0] - b.at[0]);
  const half = Math.ceil(placed.length / 2);
  Object.assign(context, { font: "600 12px system-ui", textBaseline: "bottom" });
  [placed.slice(0, half), placed.slice(half)].forEach((side, isRight) => {
    side.sort((a, b) => a.at[1] - b.at[1]);
    side.forEach(({ joint, name }, row) => {
      const length = Math.min(context.measureText(name).width, width / 2 - 12);
      const [left, y] = [isRight ? width - 6 - length : 6, (height * (row + 1)) / (side.length + 1)];
      Object.assign(context, { strokeStyle: colour("faint"), lineWidth: 0.75 });
      strokeLine(context, [left, y], [left + length, y]);
      if (points[joint]) strokeLine(context, [isRight ? left : left + length, y], points[joint]);
      Object.assign(context, { strokeStyle: colour("well"), lineWidth: 3, textAlign: "left" });
      context.strokeText(name, left, y - 2, length);
      context.fillStyle = colour("ink");
      context.fillText(name, left, y - 2, length);
    });
  });
}

const lastDrawn = new WeakMap();

/** `figure` is { motion, emphasis? }, or { excuse } where there is nothing to draw. */
function drawFigure(canvas, figure, phase, view) {
  const { motion, emphasis, excuse } = figure;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const state = [figure, phase, view.yaw, view.pitch, width, height, colour("ink")];
  if (lastDrawn.get(canvas)?.every((value, i) => value === state[i])) return;
  lastDrawn.set(canvas, state);
  const context = freshContext(canvas, width, height);
  if (!motion) {
    Object.assign(context, {
      fillStyle: colour("faint"),
      textAlign: "center",
      font: "12px system-ui",
    });
    context.fillText(excuse, width / 2, height / 2);
    return;
  }
  const project = projection(motion, view, width, height);
  if (motion.layout.axes === 3) drawFloor(context, motion, project);
  for (let person = 0; person < motion.people; ++person) {
    const points = motion.layout.joints
      .map((_, joint) => motion.pointAt(phase, person, joint))
      .map((point) => point && project(point));
    context.globalAlpha = person === 0 ? 1 : 0.6;
    drawBody(context, motion.layout, points, 1 + height / 160, Boolean(emphasis));
    if (!emphasis) continue;
    drawEmphasis(context, points, emphasis, height / 20);
    if (person > 0) continue;
    const middle = (joint) => [motion.pointAt(0.5, 0, joint)].filter(Boolean).map(project)[0];
    drawJointNames(context, emphasis.named, points, middle, width, height);
  }
}

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Calls `draw(seconds since the last call)` at each repaint while `node` is on the screen. */
function animate(node, draw) {
  let [visible, last] = [true, null];
  new IntersectionObserver((changes) => (visible = changes.at(-1).isIntersecting)).observe(node);
  requestAnimationFrame(function repaint(now) {
    if (visible) draw((now - (last ?? now)) / 1000);
    last = now;
    requestAnimationFrame(repaint);
  });
}
