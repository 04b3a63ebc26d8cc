// Filters the ledger, and opens a claim that a link leads to.
const form = document.getElementById("filter");
const claims = [...document.querySelectorAll("details")];
const menus = ["verdict", "evidence"];

for (const menu of menus) {
  for (const value of new Set(claims.map((claim) => claim.dataset[menu]))) {
    form.elements[menu].add(new Option(value));
  }
}

function filter() {
  const text = form.elements.text.value.trim().toLowerCase().replace(/\s+/g, " ");
  // A statement's label selects that statement alone: "lemma 1" is not "Lemma 10".
  const isLabel = claims.some((claim) => claim.dataset.ref.toLowerCase() === text);
  for (const claim of claims) {
    const label = claim.dataset.ref.toLowerCase();
    const found = isLabel ? label === text : `${label} ${claim.textContent}`.toLowerCase().includes(text);
    claim.hidden = !found || menus.some((menu) => !["", claim.dataset[menu]].includes(form.elements[menu].value));
  }
  for (const statement of document.querySelectorAll(".statement")) {
    statement.hidden = !statement.querySelector("details:not([hidden])");
  }
  form.elements.shown.value = `${claims.filter((claim) => !claim.hidden).length} of ${claims.length}`;
}

function reveal() {
  const claim = claims.find((entry) => `#${entry.id}` === location.hash);
  if (!claim) return;
  if (claim.hidden) form.reset();
  filter();
  claim.open = true;
  claim.scrollIntoView();
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", reveal);
addEventListener("beforeprint", () => claims.forEach((claim) => (claim.open = true)));
filter();
reveal();
