// Sends forms without leaving the page, presses the button that a key stands for, and keeps
// whatever has been typed until the server has it.
"use strict";

const FIELDS = "input:not([type=radio]),textarea,select";
const drafts = new Map(); // by form, then by field: what was typed there and is not yet saved
const refused = new Set(); // forms whose last request failed
const waiting = new Set(); // requests, so that a second press of Enter does not repeat one
let work = Promise.resolve();
let released = Promise.resolve();
let release = () => {};
let warnings = 0;
let pressedForm = null;

const byId = id => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// One thing at a time, so that a quick typist's keys each meet the page that they were meant for.
// A warning drops what was waiting, or the next key would hide it.
function inTurn(step, whenOver = () => {}) {
  const before = warnings;
  work = work
    .then(() => before === warnings && step())
    .catch(() => say("Not saved: the page cannot reach cardgrade mark. Is it still running?", "warning"))
    .finally(whenOver);
}

function say(text, tone = "good") {
  const note = Object.assign(document.createElement("div"), {textContent: text, className: tone});
  byId("status").replaceChildren(...(text ? [note] : []));
  if (tone === "warning") warnings += 1;
}

// A form belongs to the page that it is on, unless it names a wider scope, as a rubric's forms do.
const nameOf = form => `${form.id} ${form.dataset.scope ?? form.closest("[data-here]").dataset.here}`;

function keepDraft(field) {
  const name = nameOf(field.form);
  drafts.set(name, (drafts.get(name) ?? new Map()).set(field.name, field.value));
}

function restoreDrafts() {
  for (const line of drafts.size ? all(".commented [data-line]") : []) {
    if (drafts.has(`${editorId(line)} `)) editorFor(line);
  }
  for (const form of document.forms) {
    for (const [name, value] of drafts.get(nameOf(form)) ?? []) {
      const field = form.elements.namedItem(name);
      if (field) field.value = value;
    }
    form.classList.toggle("refused", refused.has(nameOf(form)) && drafts.has(nameOf(form)));
  }
  showChosenWork();
}

function showChosenWork() {
  const chosen = document.querySelector("[name=counted]:checked")?.value;
  for (const part of chosen ? all("[data-work]") : []) part.hidden = part.dataset.work !== chosen;
}

// Each line of code gets a form of its own, so that one comment cannot take another's place.
const blankFor = line => line.closest(".commented").querySelector("template").content.firstElementChild;
const editorId = line => `${blankFor(line).id}-${line.dataset.line}`;

function editorFor(line) {
  if (byId(editorId(line))) return byId(editorId(line));
  const form = document.importNode(blankFor(line), true);
  const remark = line.nextElementSibling?.matches(".remark") ? line.nextElementSibling : null;
  form.id = editorId(line);
  form.elements.line.value = line.dataset.line;
  form.elements.text.defaultValue = form.elements.was.value = remark?.dataset.text ?? "";
  (remark ?? line).after(form);
  return form;
}

function commentOn(line) {
  const field = editorFor(line).elements.text;
  for (const form of all(".listing form")) {
    if (form !== field.form && !drafts.has(nameOf(form))) form.remove();
  }
  keepDraft(field);
  field.focus();
}

async function show(response) {
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  await released; // a click is lost if its button is replaced between the press and the release
  const [old, page] = [byId("page"), fresh.getElementById("page")];
  if (!page) return say(fresh.body.textContent, "warning");
  const isSame = page.dataset.here === old.dataset.here;
  const open = all("details[id][open]").map(details => details.id);
  const typing = document.activeElement;
  const name = typing.form && typing.matches(FIELDS) && nameOf(typing.form);
  const caret = [typing.selectionStart, typing.selectionEnd];
  const scrolled = isSame ? byId("panel")?.scrollTop : 0;
  old.dataset.gone = "yes"; // taking a field away must not look like leaving it
  old.replaceWith(page);
  document.title = fresh.title;
  open.forEach(id => byId(id)?.setAttribute("open", ""));
  restoreDrafts();
  byId("panel")?.scrollTo(0, scrolled);
  const field = [...document.forms].find(form => nameOf(form) === name)?.elements.namedItem(typing.name);
  field?.focus();
  field?.setSelectionRange?.(...caret);
  const address = new URL(page.dataset.here, location.href).href;
  if (address !== location.href) history[isSame ? "replaceState" : "pushState"](null, "", address);
  if (!isSame) scrollTo(0, 0);
}

async function visit(address) {
  say("");
  await show(await fetch(address));
}

async function send(form, button, body) {
  const name = nameOf(form);
  // The page may have been replaced while this waited, and the new form knows the latest version.
  const current = [...document.forms].find(other => nameOf(other) === name) ?? form;
  for (const key of ["seen", "was"].filter(key => body.has(key))) body.set(key, current.elements[key].value);
  refused.add(name);
  const response = await fetch(form.getAttribute("action"), {method: "POST", body, keepalive: true});
  if (response.redirected) {
    refused.delete(name);
    // If more was typed meanwhile, the form stays as it is.
    const isSent = [...drafts.get(name) ?? []].every(([key, value]) => body.get(key) === value);
    if (isSent && !button?.dataset.keeps) {
      drafts.delete(name);
      if (button && document.activeElement.form?.id === form.id) document.activeElement.blur();
    }
    await show(response);
    say(button?.dataset.done ?? form.dataset.done ?? "Saved");
  } else {
    const message = await response.text();
    if (response.status === 409) await show(await fetch(byId("page").dataset.here));
    else restoreDrafts();
    say(`Not saved. ${message}${response.status === 409 ? " The page shows how it stands now." : ""}`, "warning");
  }
}

function bodyOf(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  return body;
}

function submit(form, button) {
  const body = bodyOf(form, button);
  const request = `${form.id} ${body}`;
  if (waiting.has(request) && !button?.dataset.repeats) return;
  waiting.add(request);
  inTurn(() => send(form, button, body), () => waiting.delete(request));
}

async function press(key) {
  // These keys came while a page was on its way, and an earlier one has since opened a field.
  if (document.activeElement.matches(FIELDS)) {
    if (key.length === 1) document.execCommand("insertText", false, key);
    return;
  }
  const target = all("[data-key]").find(element => element.dataset.key === key);
  if (target?.matches("a")) await visit(target.href);
  else if (target?.matches("button")) await send(target.form, target, bodyOf(target.form, target));
  else if (target) target.focus();
  else if (/^[\d=-]$/.test(key) && byId("mark")) say(`Not saved. There is no item ${key}.`, "warning");
}

addEventListener("submit", event => {
  event.preventDefault();
  submit(event.target, event.submitter);
});

addEventListener("input", event => {
  if (event.target.form) keepDraft(event.target);
  showChosenWork();
});

addEventListener("keydown", event => {
  const field = event.target;
  if (event.altKey || event.isComposing) return;
  if (field.matches(FIELDS)) {
    if (event.key === "Escape") field.blur();
    if (event.key === "Enter" && !event.shiftKey && (field.dataset.saves || field.matches("textarea"))) {
      event.preventDefault();
      if (field.dataset.saves) field.blur();
      else field.form.requestSubmit(field.form.querySelector("button"));
    }
  } else if (!event.ctrlKey && !event.metaKey && !event.repeat) {
    if (event.key === "Enter" && field.matches("a,button,summary")) return;
    if (!/^(.|Enter|ArrowLeft|ArrowRight)$/.test(event.key) || field.matches("input")) return;
    if (event.key !== " ") event.preventDefault();
    inTurn(() => press(event.key));
  }
});

addEventListener("pointerdown", event => {
  pressedForm = event.target.closest("button")?.form;
  release();
  released = new Promise(resolve => {
    release = resolve;
    setTimeout(resolve, 2000); // an open menu swallows the release
  });
});
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, () => {
    pressedForm = null;
    setTimeout(release);
  });
}

// A field is saved on leaving it, unless a button of its own form is about to send it anyway.
// Going to another window is not leaving it.
function saveField(event) {
  const field = event.target;
  if (!field.dataset?.saves || !field.isConnected || field.closest("[data-gone]")) return;
  if (field.matches("select") !== (event.type === "change") || field.form === pressedForm) return;
  if (!drafts.has(nameOf(field.form)) || (event.type === "focusout" && field === document.activeElement)) return;
  const isOnItsWay = [...waiting].some(request => request.startsWith(`${field.form.id} `));
  if (isOnItsWay || field.value !== field.defaultValue) submit(field.form);
  else drafts.delete(nameOf(field.form));
}
addEventListener("focusout", saveField);
addEventListener("change", saveField);

addEventListener("click", event => {
  // The second click of a double click would land on the next page.
  const control = event.target.closest("button,a[href]:not([download])");
  if (control && event.detail > 1 && !control.dataset.repeats) {
    event.preventDefault();
  } else if (control?.href && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    inTurn(() => visit(control.href));
  }
  const line = event.target.closest(".commented [data-line]");
  if (line && !String(getSelection())) commentOn(line);
});

// Without a mouse, a line is chosen by its number.
addEventListener("keydown", event => {
  if (event.key !== "Enter" || !event.target.matches(".pick-line")) return;
  const lines = all("[data-line]", event.target.closest(".commented"));
  const line = lines.find(other => other.dataset.line === event.target.value.trim());
  if (line) commentOn(line);
  else say(`That code has no line ${event.target.value}.`, "warning");
});

history.replaceState(null, "", byId("page").dataset.here); // so that a reload shows the same student
addEventListener("popstate", () => inTurn(() => visit(location.href)));
addEventListener("beforeunload", event => {
  const isTyped = ([name, value]) => value && ["comment", "text", "score"].includes(name);
  if ([...drafts.values()].some(own => [...own].some(isTyped))) event.preventDefault();
});
