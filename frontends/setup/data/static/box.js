// The box to try typing in. It hands keys to a session on the server, and draws the view that comes back.
// The preedit stands in the textarea's own text. A copy of that text behind it underlines the preedit.

import { inTurn, post, show } from "./requests.js";

const box = document.getElementById("box");
const mirror = document.getElementById("mirror");
const popup = document.getElementById("popup");
const id = crypto.randomUUID();
const CONTEXT = 300; // characters before the cursor that the session is told of
const REFINE_AFTER_MS = 150;

let view = { preedit: "" };
let start = 0; // of the preedit in the box
let pending = 0; // requests that are not answered yet
let moved = true; // the session does not know what stands before the cursor
let tapping = false; // Shift is down, and no other key has been since
let refining;
let capsLock; // as the session was last told

const isBusy = () => pending || view.preedit || view.page || view.associations?.length || view.completion;

/** The engine counts code points, and a textarea counts UTF-16 units. */
const units = (text, count) => [...text].slice(0, count).join("").length;

const swapCase = (letter) => (letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase());

/** `typed` is the key as the browser would have typed it. */
function act(fields, typed = fields.key) {
  clearTimeout(refining);
  pending++;
  inTurn(async () => {
    const body = new URLSearchParams({ box: id, ...fields });
    if (moved && !view.preedit) {
      body.set("context", box.value.slice(0, box.selectionStart).slice(-CONTEXT).toWellFormed());
      moved = false;
    }
    const response = await post(box.dataset.action, body);
    if (response.ok) draw(await response.json(), typed);
    else show(await response.text());
    if (fields.key && view.refines && view.preedit && pending === 1) {
      refining = setTimeout(act, REFINE_AFTER_MS, { refine: "yes" });
    }
  }).finally(() => pending--);
}

function draw(next, key) {
  if (view.preedit || next.preedit || next.commit) {
    const [from, to] = view.preedit ? [start, start + view.preedit.length] : [box.selectionStart, box.selectionEnd];
    box.setRangeText(next.commit + next.preedit, from, to);
    start = from + next.commit.length;
    box.selectionStart = box.selectionEnd = start + units(next.preedit, next.cursor);
  }
  view = next;
  if (key && !view.handled && !view.preedit) passOn(key);
  show(view.parts);
  underline();
}

/** The browser was kept from a key that the session turned out not to want. */
function passOn(key) {
  const text = { Enter: "\n", KeypadEnter: "\n", "Shift+Enter": "\n" }[key] ?? key.replace(/^Keypad/, "");
  if ([...text].length === 1) box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  else if (key === "Backspace") document.execCommand("delete");
  else if (key === "Delete") document.execCommand("forwardDelete");
  else if (key === "Left" || key === "Right") getSelection().modify("move", key.toLowerCase(), "character");
  moved ||= text.length > 1;
}

function underline() {
  const at = view.preedit ? start : box.selectionStart;
  const [from, to] = (view.mark ?? [0, 0]).map((count) => units(view.preedit, count));
  const preedit = document.createElement("u");
  const mark = document.createElement("mark");
  mark.append(view.preedit.slice(from, to));
  preedit.append(view.preedit.slice(0, from), mark, view.preedit.slice(to));
  mirror.replaceChildren(box.value.slice(0, at), preedit, box.value.slice(at + view.preedit.length), "\u200b");
  const line = [...preedit.getClientRects()].at(-1);
  const frame = mirror.getBoundingClientRect();
  popup.style.top = `${line.bottom - frame.top + 6}px`;
  popup.style.left = `${Math.max(0, Math.min(line.left - frame.left, frame.width - popup.offsetWidth))}px`;
}

function nameOf(event) {
  const isKeypad = event.location === KeyboardEvent.DOM_KEY_LOCATION_NUMPAD && /^(.|Enter)$/.test(event.key);
  const name = (isKeypad ? "Keypad" : "") + event.key.replace("Arrow", "");
  if (event.ctrlKey) return `Ctrl+${name}`;
  return event.shiftKey && (event.key.length > 1 || event.key === " ") ? `Shift+${name}` : name;
}

/** With nothing composed, the browser keeps its own keys, such as Tab, the arrows and Ctrl+V. */
function isOurs(event) {
  if (event.metaKey || event.altKey || /^(Control|Shift|CapsLock|F\d+)$/.test(event.key)) return false;
  if (event.ctrlKey) return /^[^\w=+-]$/.test(event.key) || (view.page && event.key === "Delete");
  if (event.key === "Tab" && event.shiftKey) return Boolean(view.page);
  return event.key.length === 1 || isBusy();
}

/** The session decides what Caps Lock means, so it gets the lamp's state, and letters as if the lamp were off. */
function followCapsLock(event) {
  if (capsLock === event.getModifierState("CapsLock")) return;
  capsLock = event.getModifierState("CapsLock");
  act({ caps_lock: capsLock });
}

function leave() {
  capsLock = undefined;
  if (isBusy()) act({});
  inTurn(() => (moved = true));
}

box.addEventListener("keydown", (event) => {
  const isTaken = event.isComposing || event.key === "Process";
  document.getElementById("system-ime").hidden = !isTaken;
  tapping = event.key === "Shift";
  if (isTaken) return;
  if (isOurs(event)) {
    event.preventDefault();
    followCapsLock(event);
    const key = nameOf(event);
    act({ key: capsLock && /^[a-z]$/i.test(key) ? swapCase(key) : key }, key);
  } else if (!isBusy() && !tapping) moved = true;
});
box.addEventListener("keyup", (event) => {
  if (tapping && event.key === "Shift") act({ key: "Shift" });
  tapping = false;
  if (event.key === "CapsLock") followCapsLock(event);
});
// Pasting would move the preedit from under `start`.
box.addEventListener("beforeinput", (event) => view.preedit && event.preventDefault());
box.addEventListener("input", underline);
box.addEventListener("blur", leave);
box.addEventListener("mousedown", leave);

document.addEventListener("mousedown", (event) => {
  const clicked = event.target.closest("[data-pick], [data-key], [data-keys]");
  if (!clicked) return;
  event.preventDefault(); // the box keeps the cursor
  box.focus({ preventScroll: true });
  const { pick, key, keys } = clicked.dataset;
  if (pick) act({ pick });
  else for (const each of keys ?? [key]) act({ key: each });
});
