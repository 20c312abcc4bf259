// Runs the trial again whenever its form changes. The address follows, so that a reload loses nothing.
(() => {
  const form = document.getElementById("trial");
  let latest = 0;

  async function run(submitter) {
    const query = new URLSearchParams(new FormData(form, submitter));
    // A sample has many values, and an address little room.
    for (const field of form.querySelectorAll("[data-usual]")) query.delete(field.name);
    const address = `?${query}`, mine = ++latest;
    form.setAttribute("aria-busy", "true");
    const answer = await fetch(address).catch(() => null);
    const page = answer?.ok && new DOMParser().parseFromString(await answer.text(), "text/html");
    if (mine !== latest) return;
    const fresh = page && page.getElementById("trial");
    if (!fresh) return location.assign(address);
    history.replaceState(null, "", address);
    document.querySelector(".kicker a").href = page.querySelector(".kicker a").getAttribute("href");
    Idiomorph.morph(form, fresh, {
      ignoreActiveValue: document.activeElement.tagName === "INPUT",
      callbacks: { beforeAttributeUpdated: (name, _node, how) => !(name === "open" && how === "remove") },
    });
  }

  form.addEventListener("change", (event) => {
    event.target.removeAttribute("data-usual");
    run();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run(event.submitter);
  });
})();
