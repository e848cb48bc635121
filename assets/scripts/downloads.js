// Tells the server of each click on a download button, and saves the file that it makes. See dashboard/downloads.py.

const KEY = "st-key-download-";
const clicks = {}; // the serial number of each button's latest click, until it is answered
const buttons = {};
let serial = Date.now();
let send, says;

const notice = Object.assign(document.createElement("p"), { className: "ps-not-downloaded", role: "alert" });
const tell = (message) => document.body.append(Object.assign(notice, { textContent: message }));
const buttonIn = (event) => event.target.closest?.(`[class*="${KEY}"] button`);

// Leaving a box redraws the page, which may move the button from under the pointer before it is released.
document.addEventListener("pointerdown", (event) => buttonIn(event)?.setPointerCapture(event.pointerId));

// Streamlit sends every widget's value after this event has run its course, and keeps its messages in order.
document.addEventListener("click", (event) => {
  notice.remove();
  const button = buttonIn(event);
  if (!button) return;
  if (document.querySelector(".stNumberInput input:out-of-range")) return tell(says.invalid);
  const name = button.closest(`[class*="${KEY}"]`).className.match(`${KEY}(\\S+)`)[1];
  clicks[name] = ++serial;
  buttons[name] = button;
  button.ariaBusy = true;
  send("clicks", clicks);
});

async function save({ address, name }) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // some browsers read it after the click has returned
}

async function receive([name, answer]) {
  if (answer.click !== clicks[name]) return;
  delete clicks[name];
  if (answer.message) tell(answer.message);
  else await save(answer).catch(() => tell(says.lost));
  buttons[name].ariaBusy = name in clicks;
}

// Mounted before a page, to hear its buttons, and again after it, with the answers.
export default function ({ data, setStateValue }) {
  if (data.answers) Object.entries(data.answers).forEach(receive);
  else [send, says] = [setStateValue, data.says];
}
