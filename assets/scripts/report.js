
// The offline report, which follows live.js in one script. With no server, a typed cut-off goes to the stop
// that fits it, and other costs are tried by multiplying out the sums that Python wrote.

const report = JSON.parse(document.getElementById("ps-data").textContent);
const root = document.querySelector(".ps-panel");
const offline = new Panel(root);
const trial = root.querySelector(".ps-trial");

// The last stop that has not passed the value, in whichever direction that box runs.
function stopFor(kind, value) {
  const { values, suggested, boxes } = report.control;
  if (kind === "suggested") return suggested;
  const shown = kind === "stop" ? values : boxes[kind];
  const side = Number(shown.findLast((each) => each !== "")) >= Number(shown.find((each) => each !== "")) ? 1 : -1;
  return Math.max(shown.findLastIndex((each) => each !== "" && side * each <= side * value), 0);
}

function money(amount) {
  const digits = Math.abs(amount).toLocaleString("en", { maximumFractionDigits: Math.abs(amount) < 10 ? 2 : 0 });
  return report.money[amount < 0 && digits !== "0" ? 1 : 0].join(digits);
}

function tryCosts() {
  const { totals, limits, slack, choices } = report.costs;
  const boxes = [...trial.querySelectorAll("input")];
  for (const box of boxes) {
    // A box that came empty has not been got wrong yet.
    box.ariaInvalid = !box.validity.valid && Boolean(box.value || box.defaultValue || box.validity.badInput);
  }
  const known = boxes.every((box) => box.validity.valid);
  const costs = Object.fromEntries(boxes.map((box) => [box.name, box.valueAsNumber / box.dataset.divisor]));
  const sum = (terms, stop) =>
    terms.reduce((total, term) => total + term.inputs.reduce((part, name) => part * costs[name], term.amounts[stop]), 0);
  const exceeds = (name, stop) => sum(limits[name], stop) > costs[name] * slack;
  const allowed = (stop) => !Object.keys(limits).some((name) => exceeds(name, stop));
  const gains = choices.map((_, stop) => (allowed(stop) ? sum(totals[0], stop) : -Infinity));
  const most = Math.max(...gains);
  const best = gains.findIndex((gain) => gain * slack >= most);
  const here = offline.slider?.valueAsNumber ?? 0;
  const shown = {
    total: (row) => money(sum(totals[row], here)),
    used: (name) => money(sum(limits[name], here)),
    best: () => money(gains[best]),
    choice: () => choices[best],
  };
  for (const output of trial.querySelectorAll("output")) output.value = known ? shown[output.name](output.dataset.of) : "–";
  for (const note of trial.querySelectorAll("[data-over]")) note.hidden = !known || !exceeds(note.dataset.over, here);
}

function go(index, notice) {
  offline.update({ ...report, index, notice, answered: Infinity }, ({ kind, value }) => {
    const stop = stopFor(kind, value);
    const exact = ["stop", "suggested"].includes(kind) || Number(report.control.boxes[kind][stop]) === value;
    go(stop, exact ? "" : root.querySelector("[data-inexact]").dataset.inexact);
  });
  if (trial) tryCosts();
}

if (trial) root.addEventListener("input", tryCosts);
go(report.index, "");
