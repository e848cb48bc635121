// The live cut-off control. It looks up what Python wrote for each stop, and holds no statistics or wording.

const KEY_PAUSE_MS = 300; // each arrow key is a "change"; wait for the last one
const panels = new WeakMap();

function regionHtml(region, index) {
  const figures = region.figures_at[index].split(" ");
  const wording = region.wordings[region.wording_at[index]];
  return wording.map((piece, place) => (place ? figures[place - 1] : "") + piece).join("");
}

class Panel {
  constructor(root) {
    this.root = root;
    this.asked = 0;
    this.unanswered = [];
    root.addEventListener("input", (event) => event.target === this.slider && this.slide());
    root.addEventListener("input", (event) => (this.typing = event.target.type === "number" && event.target));
    root.addEventListener("focusout", ({ target }) => setTimeout(() => this.typing === target && this.stopTyping()));
    root.addEventListener("change", (event) => this.changed(event.target));
    root.addEventListener("focusout", (event) => event.target === this.slider && this.finishMove());
    root.addEventListener("pointerdown", (event) => (this.byPointer = event.target === this.slider));
    root.addEventListener("keydown", () => (this.byPointer = false));
    // A drag that ends where it began fires no "change".
    root.addEventListener("pointerup", () => setTimeout(() => this.moving && this.byPointer && this.commit()));
    root.addEventListener("submit", (event) => {
      event.preventDefault();
      this.finishMove();
      const { ask, value } = event.target.dataset;
      this.ask(ask, event.target.elements.value?.valueAsNumber ?? Number(value ?? 0));
    });
  }

  update(data, send) {
    this.send = send;
    // An answer to an earlier request must not pull the slider from under the hand that has moved on.
    if (this.moving || (data.answered < this.asked && data.html === this.data?.html)) return;
    // Nor may it overwrite what is being typed.
    this.waiting = this.typing && data;
    if (this.waiting) return;
    if (!this.data || data.html !== this.data.html) this.rebuild(data.html);
    if (data.regions !== this.data?.regions) this.reserveRoom(data.regions);
    this.data = data;
    this.root.ariaBusy = false;
    this.shown = [];
    if (this.slider) {
      this.slider.max = data.control.values.length - 1;
      this.slider.value = data.index;
      this.control.style.setProperty("--suggested", data.control.suggested / this.slider.max);
    }
    this.show(data.index);
    for (const [kind, goal] of Object.entries(data.goals ?? {})) {
      const box = this.root.querySelector(`[data-ask=${kind}] input`);
      if (box) box.defaultValue = goal; // which leaves what is typed alone
    }
    if (this.notice) this.notice.textContent = data.notice ?? "";
  }

  stopTyping() {
    this.typing = false;
    if (this.waiting) this.update(this.waiting, this.send);
  }

  rebuild(html) {
    const inputs = () => [...this.root.querySelectorAll(".ps-control input")];
    const focused = inputs().indexOf(document.activeElement);
    if (html) this.root.innerHTML = html; // made by templates that escape every value
    inputs()[focused]?.focus({ preventScroll: true }); // a typed cut-off moves the scale, and the keys must still work
    this.regions = [...this.root.querySelectorAll("[data-region]")];
    this.control = this.root.querySelector(".ps-control");
    this.slider = this.root.querySelector("input[type=range]");
    this.notice = this.root.querySelector(".ps-notice");
    this.boxes = [...this.root.querySelectorAll("[data-box]")];
    this.moving = false;
  }

  // Text above the slider keeps the room of its longest version, or the slider would jump while it is held.
  reserveRoom(regions) {
    for (const element of this.root.querySelectorAll(".ps-steady > [data-region]")) {
      const region = regions[element.dataset.region];
      const versions = region.wording_at.map((_, index) => regionHtml(region, index));
      element.innerHTML = versions.reduce((longest, version) => (version.length > longest.length ? version : longest));
      element.parentElement.dataset.longest = element.textContent;
    }
  }

  show(index) {
    for (const element of this.regions) {
      const id = element.dataset.region;
      const html = regionHtml(this.data.regions[id], index);
      if (html !== this.shown[id]) element.innerHTML = this.shown[id] = html;
    }
    if (!this.slider) return;
    const { control } = this.data;
    for (const box of this.boxes) {
      const value = control.boxes[box.dataset.box][index];
      if (box.value === value) continue;
      box.value = value;
      if (box === document.activeElement) box.select(); // what is typed next replaces it
    }
    this.slider.setAttribute("aria-valuetext", control.spoken[index]);
    this.control.style.setProperty("--at", index / this.slider.max);
    this.control.classList.toggle("ps-as-suggested", index === control.suggested);
  }

  slide() {
    this.moving = this.root.ariaBusy = true;
    this.notice.textContent = "";
    this.show(this.slider.valueAsNumber);
  }

  nudge(steps) {
    if (!this.slider) return;
    this.slider.stepUp(steps);
    this.slide();
    this.changed(this.slider);
  }

  changed(input) {
    if (input === this.slider) {
      clearTimeout(this.timer);
      if (this.byPointer) this.commit();
      else this.timer = setTimeout(() => this.commit(), KEY_PAUSE_MS);
    } else if (input.dataset.box) {
      if (Number.isFinite(input.valueAsNumber)) this.ask(input.dataset.box, input.valueAsNumber);
      else this.show(this.slider.valueAsNumber);
    }
  }

  // Sends a move by the keys without waiting for more of them.
  finishMove() {
    if (this.timer) this.commit();
  }

  commit() {
    this.ask("stop", this.data.control.values[this.slider.valueAsNumber]);
  }

  ask(kind, value) {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.moving = this.typing = this.waiting = false;
    this.root.ariaBusy = true;
    this.asked = Math.max(Date.now(), this.asked + 1);
    this.send({ kind, value, serial: this.asked });
  }
}

function mount({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".ps-panel");
  if (!panels.has(root)) panels.set(root, new Panel(root));
  const panel = panels.get(root);
  // Streamlit keeps only the last of several quick messages, so each repeats what has not been answered.
  panel.unanswered = panel.unanswered.filter(({ serial }) => serial > data.answered);
  panel.update(data, (request) => {
    panel.unanswered.push(request);
    setStateValue("requests", panel.unanswered);
  });
  return panel;
}
