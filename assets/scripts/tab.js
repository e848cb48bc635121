// Keeps a tab's work. Tells the server which session this tab had before a reload.
// Session storage is the one place that is a tab's own.

const KEY = "plainscore-session";

// Escape closes a pop-over, and its box would go without sending what was typed.
const leaveBox = ({ key, target }) => key === "Escape" && target.matches("[data-testid=stPopoverBody] .stNumberInput input, [data-testid=stPopoverBody] .stTextInput input") && target.blur();
window.addEventListener("keydown", leaveBox, { capture: true });

// Streamlit puts a menu's groups inside its list, where only items may stand, and names a toast by an id that is absent.
function mendRoles() {
  const each = (selector, mend) => document.querySelectorAll(selector).forEach(mend);
  each("[data-testid=stSidebarNavItems]:not([role])", (menu) => menu.setAttribute("role", "group"));
  each("[data-testid=stSidebarNavItems] li:not([role])", (item) => item.setAttribute("role", "none"));
  each("[data-testid=stToast]:not([aria-label])", (toast) => toast.setAttribute("aria-label", "Notice"));
}
mendRoles();
new MutationObserver(mendRoles).observe(document.body, { childList: true, subtree: true });

export default function ({ data, setStateValue }) {
  if (data.is_asked) setStateValue("reply", { earlier: sessionStorage.getItem(KEY) ?? "", to: data.session });
  else sessionStorage.setItem(KEY, data.session);
}
