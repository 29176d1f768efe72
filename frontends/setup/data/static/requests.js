// Talks to the server, which answers with the parts of the page that change.

let last = Promise.resolve();

/** Run a task after those before it, so that keys and searches take effect in order. */
export function inTurn(task) {
  last = last.then(task).catch((error) => {
    if (error instanceof Closed) show(document.getElementById("closed").innerHTML);
    else console.error(error);
  });
  return last;
}

class Closed extends Error {}

export async function post(url, body) {
  return fetch(url, { method: "POST", body }).catch(() => {
    throw new Closed();
  });
}

/** Put each element of the server's HTML in the place of the one with its id. */
export function show(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const part of [...template.content.children]) {
    const old = document.getElementById(part.id);
    if (!old) continue;
    const open = document.querySelector("dialog[open]");
    if (part.matches("#message.failed") && open) open.querySelector(".error").textContent = part.textContent;
    else if (part.id === "dialog") openDialog(old, part);
    else if (part.id === "message" || !old.isEqualNode(part)) replace(old, part);
  }
}

function openDialog(old, part) {
  old.close();
  old.replaceWith(part);
  part.showModal();
}

/** Whoever works by keyboard keeps their place: the control with the same id, or else the nearest one. */
function replace(old, part) {
  const controls = (element) => [...element.querySelectorAll(":enabled:not([type=hidden], [hidden], option)")];
  const focused = document.activeElement;
  const place = controls(old).indexOf(focused);
  old.replaceWith(part);
  if (place < 0) return;
  const fresh = controls(part);
  const same = fresh.find((control) => focused.id && control.id === focused.id);
  (same ?? fresh[Math.min(place, fresh.length - 1)] ?? part).focus();
}
