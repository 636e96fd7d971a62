// Moving thumbnails, a page at a time, so that thousands of clips cost no more than a dozen.

const THUMBNAILS_A_PAGE = 12;
const THUMBNAIL_RATE = 15; // frames a second

class Gallery {
  /**
   * `filters` maps a name to { all, value(item) }: a menu of the values that the items have.
   * `figure(item)` is what to draw, `caption(item)` the lines below it, and `onSelect(item)` is
   * told of the chosen item, or of undefined when none matches. `detail` is the card that then
   * shows it, to which a narrow screen must be led, and back.
   */
  constructor(items, { filters, figure, caption, onSelect, detail }) {
    Object.assign(this, { items, filters, figure, caption, onSelect, detail });
    Object.assign(this, { thumbnails: [], clock: 0.6 });
    this.leave = element("button.leave", { onclick: () => this.visit() }, "Back to the clips");
    detail.prepend(this.leave);
    this.menus = Object.fromEntries(
      Object.keys(filters).map((name) => [name, this.makeMenu(name)]),
    );
    this.search = element("input.grow", {
      type: "search",
      placeholder: "Find by name",
      ariaLabel: "Find by name",
      size: 8,
      oninput: () => this.refresh(),
    });
    this.grid = element("div.thumbnails");
    this.status = element("span.faint.grow.status", { role: "status" });
    this.back = element("button", { onclick: () => this.turnTo(this.page - 1) }, "Previous");
    this.next = element("button", { onclick: () => this.turnTo(this.page + 1) }, "Next");
    this.node = element(
      "div.stack",
      element("div.row", Object.values(this.menus), this.search),
      this.grid,
      element("div.row", this.status, this.back, this.next),
    );
    animate(this.grid, (seconds) => this.advance(prefersStillness ? 0 : seconds));
  }

  makeMenu(name) {
    const { all, value } = this.filters[name];
    const values = [...new Set(this.items.map(value))].filter(Boolean).sort(naturalOrder);
    return element(
      "select",
      { name, ariaLabel: all, hidden: !values.length, onchange: () => this.refresh() },
      new Option(all, ""),
      values.map((text) => new Option(text, text)),
    );
  }

  /** Sets the named menus, and clears the others. */
  filter(wanted) {
    for (const [name, menu] of Object.entries(this.menus)) {
      const value = wanted[name] ?? "";
      if (![...menu.options].some((option) => option.value === value))
        menu.add(new Option(value, value));
      menu.value = value;
    }
    this.search.value = "";
    this.refresh();
  }

  refresh() {
    const sought = this.search.value.toLowerCase();
    const chosen = Object.entries(this.menus).filter(([, menu]) => menu.value);
    this.matches = this.items.filter(
      (item) =>
        item.name.toLowerCase().includes(sought) &&
        chosen.every(([name, menu]) => this.filters[name].value(item) === menu.value),
    );
    this.turnTo(0);
  }

  turnTo(number) {
    this.page = number;
    const first = number * THUMBNAILS_A_PAGE;
    const shown = this.matches.slice(first, first + THUMBNAILS_A_PAGE);
    this.thumbnails = shown.map((item) => {
      const canvas = element("canvas");
      const button = element(
        "button.thumbnail",
        { title: item.name, onclick: () => this.pick(item) },
        canvas,
        this.caption(item),
      );
      return { item, canvas, button, figure: this.figure(item) };
    });
    this.grid.replaceChildren(...this.thumbnails.map(({ button }) => button));
    this.status.textContent = shown.length
      ? `${whole(first + 1)}–${whole(first + shown.length)} of ${whole(this.matches.length)}`
      : "No clip matches.";
    const focused = document.activeElement;
    this.back.disabled = number === 0;
    this.next.disabled = first + shown.length >= this.matches.length;
    if (focused.disabled) (focused === this.next ? this.back : this.next).focus();
    this.select(shown[0]);
    this.advance(0);
  }

  /** Takes the eye and the focus to the chosen clip. */
  visit() {
    const chosen = this.grid.querySelector("[aria-pressed=true]");
    goTo(this.node.parentNode, chosen ?? this.search);
    chosen?.scrollIntoView({ block: "nearest" });
  }

  pick(item) {
    this.select(item);
    if (isStacked()) goTo(this.detail, this.leave);
  }

  select(chosen) {
    for (const { item, button } of this.thumbnails) button.ariaPressed = item === chosen;
    this.onSelect(chosen);
  }

  advance(seconds) {
    this.clock += seconds;
    const time = Math.floor(this.clock * THUMBNAIL_RATE) / THUMBNAIL_RATE;
    for (const { canvas, figure } of this.thumbnails) {
      drawFigure(canvas, figure, (time / (figure.motion?.seconds ?? 1)) % 1, FIRST_VIEW);
    }
  }
}
