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
found.addEventListener("click", () => setTimeout(() => found.replaceChildren()));

// "/" leads to the box, the arrows move between it and the results, Enter opens one, and Escape closes them.
document.addEventListener("keydown", (event) => {
  const stops = [box, ...found.querySelectorAll("a")];
  const at = stops.indexOf(document.activeElement);
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/" && at !== 0) box.select();
  else if (at >= 0 && move) stops.at((at + move) % stops.length).focus();
  else if (at === 0 && event.key === "Enter") stops[1]?.click();
  else if (at >= 0 && event.key === "Escape") found.replaceChildren();
  else return;
  if (event.key === "/" || event.key === "Escape") box.focus();
  event.preventDefault();
});

// Pointing at a result of a graph lights the edges to all that it rests on.
function edgesTo(graph, id, edges = new Set()) {
  for (const edge of graph.querySelectorAll("path")) {
    const [source, target] = edge.dataset.ends.split(" ");
    if (target === id && !edges.has(edge)) edgesTo(graph, source, edges.add(edge));
  }
  return edges;
}

for (const vertex of document.querySelectorAll(".graph a")) {
  for (const [event, lit] of Object.entries({ mouseenter: true, focus: true, mouseleave: false, blur: false })) {
    vertex.addEventListener(event, () =>
      edgesTo(vertex.parentElement, vertex.dataset.id).forEach((edge) => edge.classList.toggle("lit", lit)));
  }
}

// On a narrow screen, a formula with no place to break is set smaller. If that is not enough, it scrolls.
function fitFormulas() {
  const boxes = [...document.querySelectorAll(".formula, .symslt p, .argument, .hypotheses, .proof > details")];
  boxes.forEach((one) => (one.style.fontSize = ""));
  const shares = boxes.map((one) => one.clientWidth / one.scrollWidth);
  boxes.forEach((one, k) => shares[k] < 0.995 && (one.style.fontSize = `${Math.max(60, Math.floor(97 * shares[k]))}%`));
}

document.fonts.ready.then(fitFormulas);
addEventListener("resize", fitFormulas);
