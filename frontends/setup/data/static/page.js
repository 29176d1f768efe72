// Sends forms without leaving the page. A form with data-instant is sent when it changes, and a field with data-live
// sends its form as it is typed in.

import { inTurn, post, show } from "./requests.js";

const QUESTION = 409; // the answer is a dialog that asks whether to go on
const TYPING_PAUSE_MS = 120;

let unconfirmed; // the request that the open dialog asks about
let waiting; // a live field's request, held back until the typing pauses

/** `body` may be a function, for a form that earlier requests could still change. */
function send(url, body) {
  document.body.setAttribute("aria-busy", "true");
  return inTurn(async () => {
    if (body instanceof Function) body = body();
    const response = await post(url, body);
    if (response.status === QUESTION) unconfirmed = { url, body };
    const html = response.headers.has("Content-Disposition") ? await download(response) : await response.text();
    const changed = response.ok && html.includes('<p id="message" class="done">');
    if (changed) document.getElementById("dialog").close();
    show(html);
    const search = document.getElementById("search");
    if (changed && search) {
      const again = new FormData(search);
      again.set("start", again.get("shown") ?? 0);
      show(await (await post(search.action, again)).text());
    }
  }).finally(() => document.body.removeAttribute("aria-busy"));
}

async function download(response) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = response.headers.get("Content-Disposition").split("filename=")[1];
  link.click();
  return decodeURIComponent(response.headers.get("Shunshou-Parts"));
}

function sendWaiting() {
  waiting?.();
  waiting = undefined;
}

function onTyping({ target, isComposing }) {
  if (target.dataset.live === undefined || isComposing) return;
  const request = () => send(target.dataset.live || target.form.action, new FormData(target.form));
  waiting = request;
  setTimeout(() => waiting === request && sendWaiting(), TYPING_PAUSE_MS);
}

document.addEventListener("input", onTyping);
document.addEventListener("compositionend", onTyping);

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const pressed = submitter?.name ? [submitter.name, submitter.value] : null;
  sendWaiting(); // or a phrase would be saved with the reading of what was typed before
  send(submitter?.getAttribute("formaction") ?? form.action, () => {
    const body = new FormData(form);
    if (pressed) body.set(...pressed);
    return body;
  });
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.dataset.instant === undefined) return;
  // A switch that was refused springs back. Where the change was taken, the server has replaced this form.
  send(target.form.action, new FormData(target.form)).then(() => target.type === "checkbox" && target.form.reset());
  if (target.type === "file") target.value = ""; // so that the same file can be chosen again
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-close]")) target.closest("dialog").close();
  if (target.matches("#message")) target.hidden = true;
  if (target.matches("[data-confirm]")) {
    target.disabled = true;
    unconfirmed.body.set("confirmed", "yes");
    send(unconfirmed.url, unconfirmed.body);
  }
});

// A file may be dropped anywhere on the screen that imports.
const importer = document.getElementById("import");
if (importer) {
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    const body = new FormData();
    body.set("file", event.dataTransfer.files[0]);
    send((event.target.closest("form:has([type=file])") ?? importer.form).action, body);
  });
}
