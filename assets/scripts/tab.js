// Keeps a tab's work. Tells the server which session this tab had before a reload.
// Session storage is the one place that is a tab's own.

const KEY = "plainscore-session";

// Escape closes a pop-over, and its box would go without sending what was typed.
const leaveBox = ({ key, target }) => key === "Escape" && target.matches("[data-testid=stPopoverBody] .stNumberInput input, [data-testid=stPopoverBody] .stTextInput input") && target.blur();
window.addEventListener("keydown", leaveBox, { capture: true });

export default function ({ data, setStateValue }) {
  if (data.is_asked) setStateValue("reply", { earlier: sessionStorage.getItem(KEY) ?? "", to: data.session });
  else sessionStorage.setItem(KEY, data.session);
}
