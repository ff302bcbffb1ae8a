// Keeps the marker's place, and all that they have typed, when the page is loaded again or left for a moment.

const deskForms = [...document.querySelectorAll("form.offer")];
const LINE_FIELDS = ["file", "line", "replaces"];
let savedForm = null;
let draftsOnLines = {};

const isTypedIn = (field) => field.name && field.type !== "hidden";
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function firstValueOf(field) {
  if (field.type === "checkbox") return field.defaultChecked;
  if (field.tagName === "SELECT") return field.options[0].value;
  return field.defaultValue;
}

// An offer has no id, and is known by what it would add or remove.
function nameOf(form) {
  const fields = form.elements;
  return form.getAttribute("id") ?? [fields.add?.value, fields.remove?.value, fields.comment?.value].join();
}

function draftOf(form) {
  const changed = [...form.elements].filter((field) => isTypedIn(field) && valueOf(field) !== firstValueOf(field));
  if (!changed.length) return null;
  const onALine = [...form.elements].filter((field) => LINE_FIELDS.includes(field.name));
  return Object.fromEntries([...changed, ...onALine].map((field) => [field.name, valueOf(field)]));
}

function fillIn(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements[name];
    if (field?.type === "checkbox") field.checked = value;
    else if (field) field.value = value;
  }
}

const isALine = (element) => element?.matches("[data-file] code > :is(span, mark)") ?? false;

function lineOf(form) {
  const file = [...document.querySelectorAll("[data-file]")].find((each) => each.dataset.file === form.elements.file.value);
  return file && [...file.querySelector("code").children].filter(isALine)[form.elements.line.value - 1];
}

// What was above the saved form may have grown or gone, so the place is measured from something near it.
function landmarkOf(form) {
  let before = form.closest(".remark") ?? form;
  while (before && !isALine(before)) before = before.previousElementSibling;
  return before ?? form.closest("main [id]:not(form)");
}

function rememberThePlace() {
  const place = { drafts: {}, draftsOnLines, shown: [], scroll: scrollY };
  for (const form of deskForms) {
    if (form !== savedForm && draftOf(form)) place.drafts[nameOf(form)] = draftOf(form);
  }
  for (const each of document.querySelectorAll("details[open]:not(#who), .whole:checked")) place.shown.push(each.id);
  place.search = [...document.querySelectorAll(".controls > :is(input, select)")].map((field) => field.value);
  if (savedForm) {
    const landmark = landmarkOf(savedForm);
    place.saved = { action: savedForm.getAttribute("action"), landmark: landmark?.id };
    place.saved.top = landmark?.getBoundingClientRect().top;
    place.saved.position = landmark ? [...landmark.querySelectorAll("form")].indexOf(savedForm) : -1;
  }
  sessionStorage.setItem(location.pathname, JSON.stringify(place));
}

function returnToThePlace() {
  const place = JSON.parse(sessionStorage.getItem(location.pathname));
  if (!place) return;
  draftsOnLines = place.draftsOnLines;
  for (const element of place.shown.map((id) => document.getElementById(id)).filter(Boolean)) {
    if (element.matches(".whole")) element.checked = true;
    else element.open = true;
  }
  for (const form of deskForms.filter((each) => place.drafts[nameOf(each)])) {
    fillIn(form, place.drafts[nameOf(form)]);
    if (form.elements.file) showUnderItsLine(form);
  }
  if (performance.getEntriesByType("navigation")[0].type === "navigate") return; // they came by a link
  scrollTo(0, place.scroll);
  if (place.saved) returnAfterASave(place);
}

function returnAfterASave(place) {
  for (const [index, field] of document.querySelectorAll(".controls > :is(input, select)").entries()) {
    field.value = place.search[index];
    field.dispatchEvent(new Event("change"));
  }
  const landmark = document.getElementById(place.saved.landmark);
  if (landmark) {
    scrollBy(0, landmark.getBoundingClientRect().top - place.saved.top);
    focusOn(landmark.querySelectorAll("form")[place.saved.position] ?? landmark, { preventScroll: true });
  }
  const toast = document.getElementById("saved");
  toast.hidden = place.saved.action.endsWith("sign-in");
  for (const kind of ["keydown", "submit"]) addEventListener(kind, () => (toast.hidden = true));
}

function focusOn(element, options) {
  element.tabIndex = -1;
  element.focus(options);
}

function showUnderItsLine(form) {
  const line = lineOf(form);
  if (!line) return;
  line.after(form);
  form.hidden = false;
}

history.scrollRestoration = "manual";
addEventListener("pagehide", rememberThePlace);
// After the page has loaded, or the browser's own jump to an anchor would come last.
addEventListener("pageshow", (event) => {
  if (!event.persisted) returnToThePlace();
  document.documentElement.dataset.ready = "";
});
