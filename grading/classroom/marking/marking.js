// Sends forms without leaving the page, presses the button that a key stands for, and keeps
// whatever has been typed until the server has it.
"use strict";

const FIELDS = "input:not([type=radio]),textarea,select";
const drafts = new Map(); // by page, then by field: what was typed there and is not yet saved
const waiting = new Set(); // requests, so that a second press of Enter does not repeat one
let work = Promise.resolve();
let released = Promise.resolve();
let release = () => {};
let warnings = 0;
let pressedForm = null;

// One thing at a time, so that a quick typist's keys each meet the page that they were meant for.
// A warning drops what was waiting, or the next key would hide it.
function inTurn(step, whenOver = () => {}) {
  const before = warnings;
  work = work.then(() => before === warnings && step()).catch(() =>
    say("Not saved: the page cannot reach cardgrade mark. Is it still running?", "warning"))
    .finally(whenOver);
}

function say(text, tone) {
  const status = document.getElementById("status");
  status.textContent = text;
  status.className = tone;
  if (tone === "warning") warnings += 1;
}

const nameOf = field => `${field.form?.id} ${field.name}`;
const fieldsOfPage = () => [...document.querySelectorAll("form input,form textarea")];

function draftsHere() {
  const here = document.getElementById("page").dataset.here;
  if (!drafts.has(here)) drafts.set(here, new Map());
  return drafts.get(here);
}

function restoreDrafts() {
  const own = draftsHere();
  for (const field of fieldsOfPage().filter(each => own.has(nameOf(each)))) {
    if (field.type === "radio") field.checked = field.value === own.get(nameOf(field));
    else field.value = own.get(nameOf(field));
  }
  showChosenWork();
}

function showChosenWork() {
  const chosen = document.querySelector("[name=counted]:checked")?.value;
  for (const part of chosen ? document.querySelectorAll("[data-work]") : []) {
    part.hidden = part.dataset.work !== chosen;
  }
}

async function show(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  await released; // a click is lost if its button is replaced between the press and the release
  const old = document.getElementById("page");
  const isSame = page.getElementById("page").dataset.here === old.dataset.here;
  const open = [...document.querySelectorAll("details[id][open]")].map(each => each.id);
  const typing = isSame && document.activeElement.matches(FIELDS) && document.activeElement;
  const caret = typing && [typing.selectionStart, typing.selectionEnd];
  old.dataset.gone = "yes"; // taking a field away must not look like leaving it
  old.replaceWith(page.getElementById("page"));
  document.title = page.title;
  open.forEach(id => document.getElementById(id)?.setAttribute("open", ""));
  restoreDrafts();
  const field = typing && fieldsOfPage().find(each => nameOf(each) === nameOf(typing));
  if (field) {
    field.focus();
    field.setSelectionRange(...caret);
  }
  if (response.url !== location.href) history[isSame ? "replaceState" : "pushState"](null, "", response.url);
  if (!isSame) scrollTo(0, 0);
}

async function send(form, button, body) {
  // The page may have been replaced while this waited, and the new form knows the latest version.
  const current = document.getElementById(form.id) ?? form;
  if (current.elements.seen && current.getAttribute("action") === form.getAttribute("action")) {
    body.set("seen", current.elements.seen.value);
  }
  const own = draftsHere();
  const response = await fetch(form.getAttribute("action"), {method: "POST", body, keepalive: true});
  if (response.redirected) {
    const typed = [...own].filter(([name]) => name.startsWith(`${form.id} `));
    const isSent = ([name, value]) => body.get(name.slice(form.id.length + 1)) === value;
    // If more was typed meanwhile, as on another line of code, the form stays as it is.
    if (typed.every(isSent) && !button?.dataset.keeps) {
      typed.forEach(([name]) => own.delete(name));
      if (button && document.activeElement.form?.id === form.id) document.activeElement.blur();
    }
    await show(response);
    say(button?.dataset.done ?? form.dataset.done ?? "Saved", "good");
  } else if (response.status === 409) {
    const message = await response.text();
    await show(await fetch(location.href));
    say(`Not saved. ${message} This is how it stands now, with what you typed.`, "warning");
  } else {
    say(`Not saved. ${await response.text()}`, "warning");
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
  const target = [...document.querySelectorAll("[data-key]")].find(each => each.dataset.key === key);
  if (target?.matches("a")) await show(await fetch(target.href));
  else if (target?.matches("button")) await send(target.form, target, bodyOf(target.form, target));
  else if (target) target.focus();
  else if (/^\d$/.test(key) && document.getElementById("mark")) say(`There is no item ${key}.`, "warning");
}

addEventListener("submit", event => {
  event.preventDefault();
  submit(event.target, event.submitter);
});

addEventListener("input", event => {
  if (event.target.form) draftsHere().set(nameOf(event.target), event.target.value);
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
function saveField(event) {
  const field = event.target;
  const isLeft = event.type === "focusout" ? draftsHere().has(nameOf(field)) : field.matches("select");
  if (!field.dataset?.saves || !isLeft || field.closest("[data-gone]") || field.form === pressedForm) return;
  if (field.matches("select") || field.value !== (field.form.elements.was ?? {value: field.defaultValue}).value) {
    submit(field.form);
  }
}
addEventListener("focusout", saveField);
addEventListener("change", saveField);

addEventListener("click", event => {
  // The second click of a double click would land on the next page's button.
  const button = event.target.closest("button");
  if (button && event.detail > 1 && !button.dataset.repeats) event.preventDefault();
  const link = event.target.closest("a[href]:not([download])");
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    work = work.then(async () => show(await fetch(link.href))).catch(() => location.assign(link.href));
  }
  const line = event.target.closest(".commented .listing>[data-line]");
  if (!line || String(getSelection())) return;
  const fields = line.closest(".commented").querySelector("form").elements;
  const remark = line.nextElementSibling?.matches(".remark") ? line.nextElementSibling : null;
  const text = remark?.dataset.text ?? "";
  for (const [name, value] of [["line", line.dataset.line], ["text", text], ["was", text]]) {
    fields[name].value = value;
    draftsHere().set(nameOf(fields[name]), value);
  }
  fields.text.focus();
});

addEventListener("popstate", () => inTurn(async () => show(await fetch(location.href))));
addEventListener("beforeunload", event => {
  const isTyped = ([name, value]) => value && /comment|text|score/.test(name.split(" ").pop());
  if ([...drafts.values()].some(own => [...own].some(isTyped))) event.preventDefault();
});
