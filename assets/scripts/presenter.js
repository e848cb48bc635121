
// Presenter mode, which follows live.js in one script. Left and right turn the slides; up and down move the cut-off.

const TURNS = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1, Home: -Infinity, End: Infinity };
const NUDGES = { ArrowUp: 1, ArrowDown: -1 };
const PLACE = "plainscore-slide"; // kept by the tab, so that a reload returns to the same slide
const TYPING = ["ArrowLeft", "ArrowRight", "Home", "End", " ", "f"]; // in a number box, these are the box's own
const [SHRINK, SMALLEST] = [0.96, 0.4];

// The audience's words can be of any length, so a slide is drawn as large as still fits.
function fit(root) {
  const slide = root.querySelector(".ps-current");
  for (let zoom = 1; slide && zoom > SMALLEST; zoom *= SHRINK) {
    slide.style.zoom = zoom;
    if (slide.scrollHeight <= slide.clientHeight) return;
  }
}

function turn(root, by) {
  const slides = [...root.querySelectorAll(".ps-slide")];
  const place = Math.min(Math.max(Number(sessionStorage.getItem(PLACE)) + by, 0), slides.length - 1);
  sessionStorage.setItem(PLACE, place);
  slides.forEach((slide, index) => slide.classList.toggle("ps-current", index === place));
  root.querySelector(".ps-place").textContent = `${place + 1} / ${slides.length}`;
}

function present(root, panel) {
  const pressed = (event) => {
    const box = event.target.closest("[data-box]");
    if (event.altKey || event.ctrlKey || event.metaKey || (box && TYPING.includes(event.key))) return;
    if (event.key === " " && event.target.closest("button")) return;
    // Leaving the box sends its number, and gives the arrow keys back to the slides.
    if (box && (event.key in TURNS || ["Enter", "Escape"].includes(event.key))) box.blur();
    if (event.key in TURNS) turn(root, TURNS[event.key]);
    else if (event.key in NUDGES) root.querySelector(".ps-cover.ps-current") || panel.nudge(NUDGES[event.key]);
    else if (event.key === "Escape") root.querySelector("[data-ask=leave]").requestSubmit();
    else if (event.key === "f") document.documentElement.requestFullscreen();
    else return;
    event.preventDefault();
  };
  root.onclick = (event) => event.target.dataset.turn && turn(root, Number(event.target.dataset.turn));
  root.querySelector("[data-ask=leave]").onsubmit = () => sessionStorage.removeItem(PLACE);
  document.onkeydown = pressed;
  if (!panel.refit) {
    panel.refit = () => fit(root);
    new MutationObserver(panel.refit).observe(root, { childList: true, subtree: true });
    document.fonts.ready.then(panel.refit);
  }
  window.onresize = panel.refit;
  turn(root, 0);
  return () => {
    if (document.onkeydown === pressed) document.onkeydown = window.onresize = null;
  };
}

export default function (component) {
  const panel = mount(component);
  return present(panel.root, panel);
}
