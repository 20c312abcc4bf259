// Fetches the odds after the page is drawn, so that no page and no order waits for them.
(() => {
  "use strict";
  const AGAIN_MS = 700;
  const TYPING_MS = 150;
  // By element id: what was last asked, and what it shows. An update of the page wipes the element, not this.
  const parts = new Map();

  async function load(id, address, body) {
    const asked = `${address} ${new URLSearchParams([...(body || [])].filter(([name]) => /^f\.|^seen$/.test(name)))}`;
    const part = parts.get(id) || { html: "" };
    const draw = () => {
      const element = document.getElementById(id);
      if (element && (part.html || element.innerHTML)) vexil.steadily(() => (element.innerHTML = part.html));
    };
    parts.set(id, part);
    if (!document.getElementById(id).childElementCount) draw();
    if (part.asked === asked) return;
    part.asked = asked;
    try {
      for (;;) {
        const response = await fetch(address, body && { method: "POST", body });
        const html = await response.text();
        if (part.asked !== asked) return;
        part.html = response.ok ? html.trim() : "";
        draw();
        if (response.status !== 202) return;
        await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
      }
    } catch {
      part.asked = part.html = "";
      draw();
    }
  }

  function refresh() {
    const panel = document.querySelector("#odds[open] [data-source]");
    if (panel) load(panel.id, panel.dataset.source);
    const address = document.getElementById("odds")?.dataset.drafts;
    for (const box of address ? document.querySelectorAll(".draft-chances") : []) {
      if (!box.closest("details:not([open])")) load(box.id, address, new FormData(box.closest("form")));
    }
  }

  // Puts a suggestion into its order's form, unless the page has no form with room for it.
  function fill({ fills: key, inputs }) {
    const fields = [...(document.getElementById(`form-${key}`)?.elements ?? [])].filter(({ name }) => name.startsWith("f."));
    const given = JSON.parse(inputs);
    if (!document.getElementById(`form-${key}`) || !given.every(([name]) => fields.some((field) => field.name === name))) return false;
    const answers = fields.filter(({ type }) => type !== "file").map(({ name }) => {
      const values = given.filter(([each]) => each === name).map(([, value]) => value);
      return [name.slice("f.".length), values.length ? values : ""];
    });
    vexil.answer(key, Object.fromEntries(answers), { reveal: false });
    return true;
  }

  async function suggest(link) {
    const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
    const card = page.getElementById("suggested");
    const lines = [...card.querySelectorAll("[data-fills]")];
    const alone = (line) => lines.every((other) => other === line || other.dataset.fills !== line.dataset.fills);
    const forms = lines.map((line) => (alone(line) && fill(line.dataset) ? document.getElementById(`form-${line.dataset.fills}`) : line.querySelector("form")));
    lines.forEach((line, place) => {
      forms[place].addEventListener("input", ({ target }) => target.name !== "say" && (line.querySelector(".tag").hidden = false));
    });
    // The forms themselves are sent, with whatever has been changed or written in them.
    card.querySelector("#give-suggested")?.addEventListener("submit", (event) => {
      event.preventDefault();
      for (const form of forms) vexil.press(form);
    });
    vexil.steadily(() => {
      link.replaceWith(card);
      card.querySelector("#give-suggested button")?.focus();
    });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-suggest]");
    if (!link) return;
    event.preventDefault();
    suggest(link).catch(() => location.assign(link.href));
  });
  document.addEventListener("input", () => {
    clearTimeout(refresh.timer);
    refresh.timer = setTimeout(refresh, TYPING_MS);
  });
  document.addEventListener("toggle", refresh, true);
  document.addEventListener("vexil:updated", refresh);
})();
