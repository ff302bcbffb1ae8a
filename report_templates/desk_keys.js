// The desk's keys, and choosing a line of code with them or with a click.

const mendForm = document.getElementById("mend");
const byHandForm = document.getElementById("by-hand");

function placeOf(line) {
  return { file: line.closest("[data-file]").dataset.file, line: parseInt(line.querySelector("b").textContent) };
}

function textOf(line) {
  return line.textContent.slice(line.querySelector("b").textContent.length).replace(/\n$/, "");
}

function keyOf(form) {
  return [form.getAttribute("id"), ...LINE_FIELDS.map((name) => form.elements[name]?.value)].join();
}

// What was typed stays with its line, and is there again when that line is next opened.
function putAway(form) {
  if (!form.hidden) draftsOnLines[keyOf(form)] = draftOf(form);
  form.reset();
  fillIn(form, { replaces: "" });
  form.hidden = true;
}

function openOnALine(form, values) {
  clearRefusals();
  putAway(commentForm);
  putAway(mendForm);
  fillIn(form, values);
  fillIn(form, draftsOnLines[keyOf(form)] ?? {});
  delete draftsOnLines[keyOf(form)];
  // A cost that came with a saved comment stays while its words are edited.
  isCostTyped = Boolean(values.replaces);
  showUnderItsLine(form);
  form.querySelector("input:not([type=hidden])").focus();
}

function commentOn(line) {
  openOnALine(commentForm, placeOf(line));
}

function mend(line) {
  openOnALine(mendForm, { ...placeOf(line), mend: textOf(line) });
}

function shownLines() {
  return [...document.querySelectorAll("[data-file] code > *")].filter((each) => isALine(each) && each.offsetParent);
}

function keyOnALine(key, line) {
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20 };
  if (key in steps) {
    const lines = shownLines();
    focusOn(lines[Math.max(0, Math.min(lines.length - 1, lines.indexOf(line) + steps[key]))]);
  } else if (key === "Enter") {
    commentOn(line);
  } else if (key === "e") {
    mend(line);
  } else {
    return false;
  }
  return true;
}

function keyOnThePage(key) {
  const target = [...document.querySelectorAll("#desk [data-key]")].find((each) => each.dataset.key === key);
  if (target) {
    target.click();
    target.focus({ preventScroll: true });
  } else if (key === "m" && byHandForm) {
    byHandForm.querySelector(".marks").select();
  } else if (key === "Enter" && byHandForm && document.activeElement === document.body) {
    byHandForm.requestSubmit();
  } else if (key === "l" && commentForm) {
    const lines = shownLines();
    focusOn(lines.find((line) => line.getBoundingClientRect().top >= 0) ?? lines.at(-1));
  } else {
    return false;
  }
  return true;
}

function leave(element) {
  const form = element.closest("#comment, #mend");
  if (form) {
    putAway(form);
    focusOn(lineOf(form));
  } else {
    element.blur();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) return event.preventDefault(); // or a held key would save a preview unseen
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return leave(event.target);
  if (event.target.matches("input:not([type=radio], [type=checkbox]), select, textarea")) return;
  if (isSending) return; // to leave the page now could lose the save
  const isUsed = (commentForm && isALine(event.target) && keyOnALine(event.key, event.target)) || keyOnThePage(event.key);
  if (isUsed) event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (!commentForm) return;
  const { opens, fields } = event.target.dataset;
  const line = event.target.closest("[data-file] code > *");
  if (opens) {
    openOnALine(document.getElementById(opens), JSON.parse(fields));
  } else if (event.target.id === "to-mend") {
    mend(lineOf(commentForm));
  } else if (isALine(line) && getSelection().isCollapsed) {
    commentOn(line);
  }
});
