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
      if (element) element.innerHTML = part.html;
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

  async function suggest(link) {
    const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
    const card = page.getElementById("suggested");
    for (const { dataset } of card.querySelectorAll("[data-fills]")) {
      const answers = JSON.parse(dataset.inputs).map(([name, value]) => [name.slice("f.".length), value]);
      vexil.answer(dataset.fills, Object.fromEntries(answers), { reveal: false });
    }
    // The orders take with them the role-play text that is typed in their forms.
    card.querySelector("form")?.addEventListener("formdata", ({ formData }) => {
      for (const { dataset } of card.querySelectorAll("[data-fills]")) {
        formData.set(`say.${dataset.fills}`, document.getElementById(`form-${dataset.fills}`)?.elements.say?.value ?? "");
      }
    });
    link.replaceWith(card);
    card.querySelector("button")?.focus();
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
