// Large figures side by side, with play, scrub and turn.

class Player {
  /** There is a stage for each caption. `beside` goes next to the stages. */
  constructor(captions, beside = null) {
    Object.assign(this, { figures: [], phase: 0, view: { ...FIRST_VIEW } });
    this.canvases = captions.map(() => this.makeCanvas());
    const stages = captions.map((caption, i) =>
      element("figure.stage", this.canvases[i], element("figcaption", caption)),
    );
    const controls = element("div.stack.controls", this.makeControls());
    this.node = element("div.player", stages, beside, controls);
    this.setPlaying(!prefersStillness);
    animate(this.node, (seconds) => this.advance(seconds));
  }

  makeCanvas() {
    const canvas = element("canvas", { role: "img", ariaLabel: "The clip as a stick figure" });
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (event) => {
      if (event.buttons !== 1) return;
      const yaw = this.view.yaw + event.movementX / 100;
      this.turn.value = this.view.yaw = Math.atan2(Math.sin(yaw), Math.cos(yaw));
      this.tilt.value = this.view.pitch + event.movementY / 100;
      this.view.pitch = this.tilt.valueAsNumber;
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
    const angle = (name, key, most) =>
      slider(name, {
        min: -most,
        max: most,
        value: this.view[key],
        oninput: ({ target }) => (this.view[key] = target.valueAsNumber),
      });
    [this.turn, this.tilt] = [angle("Turn", "yaw", Math.PI), angle("Tilt", "pitch", 1.5)];
    this.turnRow = element("div.row.faint", "Turn", this.turn, "Tilt", this.tilt);
    // A finger cannot set a slider to one frame among hundreds.
    const stepper = (ariaLabel, sign, step) =>
      element("button", { ariaLabel, title: ariaLabel, onclick: () => this.step(step) }, sign);
    return [
      element("div.row", stepper("Frame before", "‹", -1), this.scrub, stepper("Frame after", "›", 1)),
      element("div.row", this.button, this.speed, this.counter),
      this.turnRow,
    ];
  }

  /** One figure for each stage. The first sets the pace. */
  show(figures) {
    Object.assign(this, { figures, motion: figures[0].motion, phase: prefersStillness ? 0.5 : 0 });
    this.scrub.max = this.motion ? this.motion.numbers.length - 1 : 0;
    this.turnRow.hidden = this.motion?.layout.axes !== 3;
    this.counter.textContent = "";
    this.advance(0);
  }

  setPlaying(playing) {
    this.playing = playing;
    this.button.textContent = playing ? "Pause" : "Play";
    // At rest it shows a frame of the clip, never a blend of two.
    if (!playing && this.motion) this.seek();
  }

  step(frames) {
    this.scrub.valueAsNumber += frames;
    this.seek();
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
      this.scrub.ariaValueText = this.counter.textContent = `frame ${this.motion.numbers[frame]}`;
    }
    this.figures.forEach((figure, i) =>
      drawFigure(this.canvases[i], figure, this.phase, this.view),
    );
  }
}
