// Large figures side by side, with play, scrub and turn.

class Player {
  /** There is a stage for each caption. `beside` goes next to the stages. */
  constructor(captions, beside = null) {
    Object.assign(this, { figures: [], phase: 0, view: { ...FIRST_VIEW } });
    this.canvases = captions.map(() => this.makeCanvas());
    const stages = captions.map((caption, i) =>
      element("figure.stage", this.canvases[i], element("figcaption", caption)),
    );
    this.node = element("div.stack", element("div.stages", stages, beside), this.makeControls());
    this.setPlaying(!prefersStillness);
    animate(this.node, (seconds) => this.advance(seconds));
  }

  makeCanvas() {
    const canvas = element("canvas", { role: "img", ariaLabel: "The clip as a stick figure" });
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (event) => {
      if (event.buttons !== 1) return;
      const yaw = this.view.yaw + event.movementX / 100;
      this.view.yaw = Math.atan2(Math.sin(yaw), Math.cos(yaw));
      this.view.pitch = Math.max(-1.5, Math.min(1.5, this.view.pitch + event.movementY / 100));
      this.turn.value = this.view.yaw;
    };
    return canvas;
  }

  makeControls() {
    const slider = (ariaLabel, properties) =>
      element("input.grow", { type: "range", step: "any", ariaLabel, ...properties });
    this.button = element("button.play", { onclick: () => this.setPlaying(!this.playing) });
    this.scrub = slider("Frame", { min: 0, max: 0, step: 1, oninput: () => this.seek() });
    this.counter = element("span.faint.counter");
    this.speed = element(
      "select",
      { ariaLabel: "Speed" },
      [0.25, 0.5, 1, 2].map((speed) => new Option(`${speed}×`, speed, false, speed === 1)),
    );
    const oninput = () => (this.view.yaw = this.turn.valueAsNumber);
    this.turn = slider("Turn", { min: -Math.PI, max: Math.PI, value: this.view.yaw, oninput });
    this.turnRow = element("label.row.faint", "Turn, or drag the figure", this.turn);
    return [element("div.row", this.button, this.scrub, this.counter, this.speed), this.turnRow];
  }

  /** One figure for each stage. The first sets the pace. */
  show(figures) {
    Object.assign(this, { figures, motion: figures[0].motion, phase: prefersStillness ? 0.5 : 0 });
    this.scrub.max = this.motion ? this.motion.numbers.length - 1 : 0;
    this.turnRow.hidden = this.motion?.layout.axes !== 3;
    this.counter.textContent = "";
    this.counter.style.minWidth = `${6 + String(this.motion?.numbers.at(-1)).length}ch`;
    this.advance(0);
  }

  setPlaying(playing) {
    this.playing = playing;
    this.button.textContent = playing ? "Pause" : "Play";
    // At rest it shows a frame of the clip, never a blend of two.
    if (!playing && this.motion) this.seek();
  }

  seek() {
    this.phase = this.scrub.valueAsNumber / Math.max(this.scrub.max, 1);
    if (this.playing) this.setPlaying(false);
  }

  advance(seconds) {
    if (this.motion) {
      const step = this.playing ? (seconds * this.speed.value) / this.motion.seconds : 0;
      if (step > 0) this.phase = (this.phase + step) % 1;
      const frame = this.motion.frameAt(this.phase);
      this.scrub.value = frame;
      this.counter.textContent = `frame ${this.motion.numbers[frame]}`;
    }
    this.figures.forEach((figure, i) =>
      drawFigure(this.canvases[i], figure, this.phase, this.view),
    );
  }
}
