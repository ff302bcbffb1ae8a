for (const button of document.querySelectorAll(".sortable th button")) {
  button.addEventListener("click", () => {
    const header = button.parentElement;
    const body = header.closest("table").tBodies[0];
    const sign = header.ariaSort === "ascending" ? -1 : 1;
    for (const other of header.parentElement.children) other.ariaSort = null;
    header.ariaSort = sign > 0 ? "ascending" : "descending";
    const numeric = header.classList.contains("figure");
    const keyed = [...body.rows].map((row) => {
      const cell = row.cells[header.cellIndex];
      const text = cell.dataset.mark ?? cell.textContent.trim();
      return [numeric ? (isNaN(parseFloat(text)) ? -1 : parseFloat(text)) : text, row];
    });
    keyed.sort(([a], [b]) => sign * (numeric ? a - b : a.localeCompare(b)));
    body.replaceChildren(...keyed.map(([, row]) => row));
  });
}

const search = document.getElementById("search");
const show = document.getElementById("show");
const plain = (text) => text.normalize("NFD").replace(/\p{M}|['’]/gu, "").toLowerCase();
// "Cedar, Ben", "#0300001072" and "300 001 072" all come down to their words, less any leading zeros.
const wordsOf = (text) => (plain(text).match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/^0+(?=\d{6})/, ""));
const rows = [...document.getElementById("team-table").tBodies[0].rows].map((row) => ({
  row,
  text: plain(`${row.cells[0].textContent} ${row.dataset.people} ${row.lastElementChild.textContent}`),
  lost: row.dataset.lost.toLowerCase().split(" "),
}));
const cases = [...document.querySelectorAll("[data-case]")].map((row) => ({
  id: row.dataset.case.toLowerCase(),
  text: plain(row.cells[0].textContent),
}));

// The id of a case or a finding is matched exactly. Anything else is looked for among the people, then the titles.
function matching(query) {
  const words = wordsOf(query);
  const hasEvery = (each) => words.every((word) => each.text.includes(word));
  const thatLost = (found) => rows.filter((each) => found.some(({ id }) => each.lost.includes(id)));
  const typed = query.trim().toLowerCase();
  const exact = cases.filter(({ id }) => id === typed || id === `finding:${typed}`);
  if (exact.length) return thatLost(exact);
  const people = rows.filter(hasEvery);
  return people.length ? people : thatLost(cases.filter(hasEvery));
}

function filter() {
  const found = new Set(matching(search.value));
  for (const each of rows) each.row.hidden = !(found.has(each) && each.row.dataset.is.includes(show.value));
  document.getElementById("shown").textContent = `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length}`;
}

search.addEventListener("input", filter);
show.addEventListener("change", filter);
for (const link of document.querySelectorAll("[data-find]")) {
  link.addEventListener("click", () => {
    search.value = link.dataset.find;
    show.value = "";
    filter();
  });
}
// On going Back, the browser fills the controls in again only after this script has run.
addEventListener("pageshow", () => setTimeout(filter));
filter();
