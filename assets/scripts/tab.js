// Tells the server which session this tab had before a reload. Session storage is the one place that is a tab's own.

const KEY = "plainscore-session";

export default function ({ data, setStateValue }) {
  if (data.is_asked) setStateValue("reply", { earlier: sessionStorage.getItem(KEY) ?? "", to: data.session });
  else sessionStorage.setItem(KEY, data.session);
}
