"use strict";
const INDEX = {{ index|tojson }};

// Search ignores case and accents. Every word must occur, and results with all of them in the title come first.
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

function search(query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const has = (text) => words.length > 0 && words.every((word) => folded(text).includes(word));
  return INDEX.filter((entry) => has(`${entry.title} ${entry.text}`)).sort((a, b) => has(b.title) - has(a.title));
}

function listItem(content) {
  const item = document.createElement("li");
  item.append(content);
  return item;
}

const box = document.getElementById("search");
const found = document.getElementById("found");
box.addEventListener("input", () => {
  const links = search(box.value).map((entry) =>
    Object.assign(document.createElement("a"), { href: entry.url, textContent: entry.title }));
  found.replaceChildren(...(links.length || !box.value.trim() ? links : ["Nothing found"]).map(listItem));
});
box.addEventListener("keydown", (event) => event.key === "Enter" && found.querySelector("a")?.click());
found.addEventListener("click", () => setTimeout(() => found.replaceChildren()));

// Pointing at a result of the graph lights its edges.
for (const vertex of document.querySelectorAll("#graph a")) {
  const edges = document.querySelectorAll(`#graph path[data-ends~="${vertex.dataset.id}"]`);
  for (const [event, lit] of Object.entries({ mouseenter: true, focus: true, mouseleave: false, blur: false })) {
    vertex.addEventListener(event, () => edges.forEach((edge) => edge.classList.toggle("lit", lit)));
  }
}
