document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.activeElement.blur();
  const typing = event.target.matches("input:not([type=radio]), select, textarea");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const byHand = document.querySelector(".by-hand [name=value]");
  if (event.key === "m" && byHand) {
    event.preventDefault();
    byHand.select();
  }
  [...document.querySelectorAll("#desk [data-key]")].find((link) => link.dataset.key === event.key)?.click();
});

const commentForm = document.getElementById("comment");
if (commentForm) {
  const fields = commentForm.elements;
  const page = fields.back.value;
  document.addEventListener("click", (event) => {
    const line = event.target.closest("[data-file] code > span, [data-file] code > mark");
    if (!line || !getSelection().isCollapsed) return;
    fields.file.value = line.closest("[data-file]").dataset.file;
    fields.line.value = parseInt(line.querySelector("b").textContent);
    fields.back.value = `${page}#${line.id}`;
    line.after(commentForm);
    commentForm.hidden = false;
    fields.comment.focus();
  });
  fields.comment.addEventListener("input", () => {
    const earlier = [...fields.comment.list.options].find((option) => option.value === fields.comment.value);
    if (earlier) fields.cost.value = earlier.dataset.cost;
  });
}
