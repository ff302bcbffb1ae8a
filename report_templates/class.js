for (const button of document.querySelectorAll(".sortable th button")) {
  button.addEventListener("click", () => {
    const header = button.parentElement;
    const body = header.closest("table").tBodies[0];
    const sign = header.ariaSort === "ascending" ? -1 : 1;
    for (const other of header.parentElement.children) other.ariaSort = null;
    header.ariaSort = sign > 0 ? "ascending" : "descending";
    const numeric = header.classList.contains("figure");
    const keyed = [...body.rows].map((row) => {
      const text = row.cells[header.cellIndex].textContent.trim();
      return [numeric ? (isNaN(parseFloat(text)) ? -1 : parseFloat(text)) : text, row];
    });
    keyed.sort(([a], [b]) => sign * (numeric ? a - b : a.localeCompare(b)));
    body.replaceChildren(...keyed.map(([, row]) => row));
  });
}

const search = document.getElementById("search");
const show = document.getElementById("show");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const teams = [...document.getElementById("team-table").tBodies[0].rows].map((row) => [
  row,
  plain(`${row.textContent} ${row.dataset.lost}`),
]);

function filter() {
  const words = plain(search.value).split(/\s+/);
  for (const [row, text] of teams) {
    row.hidden = !(row.dataset.is.includes(show.value) && words.every((word) => text.includes(word)));
  }
  document.getElementById("shown").textContent = `${teams.filter(([row]) => !row.hidden).length} of ${teams.length}`;
}

search.addEventListener("input", filter);
show.addEventListener("change", filter);
for (const link of document.querySelectorAll("[data-find]")) {
  link.addEventListener("click", () => {
    search.value = link.dataset.find;
    filter();
  });
}
filter();
