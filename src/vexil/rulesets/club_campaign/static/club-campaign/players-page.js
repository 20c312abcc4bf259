// The players' page beside the editor opens at the part that is being written, and shows what a change did to it.
(() => {
  "use strict";
  const page = () => document.getElementById("players-page");
  const lines = () => [...page().querySelectorAll("p, h3, h4, tr")];

  function scrollTo(line, margin) {
    if (line) page().scrollTop += line.getBoundingClientRect().top - page().getBoundingClientRect().top - margin;
  }

  const wanted = JSON.parse(page().dataset.opensAt);
  scrollTo([...page().querySelectorAll("h3")].find((heading) => wanted.includes(heading.textContent.trim())), 45);

  let read = new Set(lines().map((line) => line.textContent));
  document.addEventListener("vexil:updated", () => {
    const fresh = lines().filter((line) => !read.has(line.textContent));
    read = new Set(lines().map((line) => line.textContent));
    for (const line of fresh) line.classList.add("fresh");
    scrollTo(fresh[0], 100);
  });
})();
