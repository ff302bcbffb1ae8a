// Sends a form without leaving the page. A refusal shows beside its field, and a preview shows in a dialog.

const dialog = document.getElementById("preview");
let previewedForm = null;
let isSending = false;

function sayBeside(form, text, fieldName) {
  const words = Object.assign(document.createElement("span"), { className: "refusal", role: "alert", textContent: text });
  const field = form.elements[fieldName];
  if (field && isTypedIn(field)) {
    (field.closest("label") ?? field).after(words);
    field.ariaInvalid = "true";
    field.focus();
  } else {
    form.append(words);
  }
}

function clearRefusals() {
  for (const words of document.querySelectorAll(".refusal")) words.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
}

async function answerTo(form, fields) {
  const body = new URLSearchParams(fields);
  const response = await fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { isSaved: response.type === "opaqueredirect", isAPreview: response.ok, page };
}

// `form` is the one that the marker filled in. `sent` is the same, or else the preview's copy of it.
async function send(form, sent) {
  let answer;
  try {
    answer = await answerTo(form, new FormData(sent));
  } catch {
    sayBeside(sent, "The desk does not answer. Start it again, and then try once more. Nothing is saved twice.");
    return false;
  }
  if (answer.isSaved) {
    savedForm = form;
    location.reload();
  } else if (answer.isAPreview) {
    previewedForm = form;
    dialog.replaceChildren(...answer.page.querySelector("main").children);
    if (!dialog.open) dialog.showModal();
    dialog.querySelector("[autofocus]").focus();
  } else {
    dialog.close();
    const why = answer.page.getElementById("why") ?? answer.page.querySelector("p");
    sayBeside(form, why.textContent, why.dataset.field);
  }
  return answer.isSaved;
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  clearRefusals();
  const sent = event.target;
  sent.ariaBusy = "true";
  // Once it is saved, nothing more is sent from this page, which is about to be replaced.
  isSending = await send(dialog.contains(sent) ? previewedForm : sent, sent);
  sent.ariaBusy = String(isSending);
});

dialog.addEventListener("click", (event) => {
  // The second half of a double click may land on a preview that has only just opened.
  if (event.detail > 1) {
    event.preventDefault();
  } else if (event.target.id === "cancel") {
    event.preventDefault();
    dialog.close();
  }
});

// Ticking a remark sets the topic's mark afresh, so that a stray key in its box cannot live on in the mark.
for (const topic of document.querySelectorAll("#by-hand fieldset")) {
  topic.addEventListener("change", (event) => {
    if (event.target.type !== "checkbox") return;
    let mark = Number(topic.dataset.outOf);
    for (const remark of topic.querySelectorAll(":checked")) mark -= remark.dataset.cost;
    topic.querySelector(".marks").value = Math.round(100 * Math.max(0, mark)) / 100;
  });
}

// An earlier comment brings its cost, and takes it away again as soon as the words differ.
const commentForm = document.getElementById("comment");
let isCostTyped = false;
commentForm?.elements.cost.addEventListener("input", () => (isCostTyped = true));
commentForm?.elements.comment.addEventListener("input", (event) => {
  const earlier = [...event.target.list.options].find((option) => option.value === event.target.value.trim());
  if (!isCostTyped) commentForm.elements.cost.value = earlier?.dataset.cost ?? "";
});
