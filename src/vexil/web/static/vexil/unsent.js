// Keeps what was entered in an order's form until it is sent: through a reload, a change in its prompt, and its
// closing. It may be meant for a sealed order, so it stays in this tab, and goes when somebody else is signed in.
(() => {
  "use strict";
  const STORE = "vexil-unsent";
  const PROSE = "textarea, input:not([type], [inputmode]), input[type=text]:not([inputmode])";
  const TYPED = "textarea, input:not([type]), input[type=text]";
  const page = () => document.getElementById("live").dataset;
  const orderForms = () => [...document.querySelectorAll("form[data-occasion]")];

  // By game and seat, then by form id: what the form asked, its `values`, and the names of those that were `touched`.
  let stored = { member: page().member, scopes: {} };
  try {
    const found = JSON.parse(sessionStorage.getItem(STORE));
    if (found?.member === stored.member) stored = found;
  } catch {
    // Without storage, drafts last as long as the page.
  }
  const drafts = () => (page().drafts ? (stored.scopes[page().drafts] ??= {}) : {});

  function save() {
    try {
      sessionStorage.setItem(STORE, JSON.stringify(stored));
    } catch {
      // As above.
    }
  }

  function forget(id) {
    delete drafts()[id];
    save();
  }

  function labelOf(input) {
    const label = input.labels?.[0];
    return ((label?.querySelector("span") || label)?.firstChild?.textContent || input.ariaLabel || "").trim();
  }

  function record(form) {
    const draft = (drafts()[form.id] ??= { touched: [] });
    const { signature, occasion, title } = form.dataset;
    const written = [...form.querySelectorAll(TYPED)].filter((input) => draft.touched.includes(input.name) && input.value.trim());
    return Object.assign(draft, {
      signature,
      occasion,
      title,
      key: form.elements.prompt.value,
      seen: form.elements.seen.value,
      values: [...new FormData(form)].filter(([, value]) => typeof value === "string"),
      texts: written.some((input) => input.matches(PROSE)) ? written.map((input) => [labelOf(input), input.value]) : [],
      faces: form.querySelector(".question") && form.querySelectorAll("[type=hidden][name=dice]").length,
      reason: null,
    });
  }

  // Only what the user touched, so that the rest shows the prompt's present defaults.
  function fill(form, draft) {
    const sameQuestion = draft.occasion === form.dataset.occasion;
    const inputs = [...form.elements].filter((input) => draft.touched.includes(input.name) && !input.matches("button, [type=hidden], [type=file]"));
    const kept = inputs.filter((input) => sameQuestion || input.matches(PROSE));
    for (const input of kept) {
      const values = draft.values.filter(([name]) => name === input.name).map(([, value]) => value);
      if (input.type === "checkbox") input.checked = values.includes(input.value);
      else if (input.type === "radio") input.checked ||= values.includes(input.value);
      else if (values.length && (!input.options || [...input.options].some(({ value }) => value === values[0]))) input.value = values[0];
    }
    draft.touched = [...new Set(kept.map(({ name }) => name))];
    if (!kept.length) return forget(form.id);
    form.dataset.dirty = "";
    for (let fold = form.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open ||= !fold.toggled;
    if ("refresh" in form.dataset) vexil.refresh(form);
  }

  // Added rows, a photo, dice entered by hand and a form that came up over the board are the server's to draw.
  function redraw(id, draft, form = Object.assign(document.createElement("form"), { id })) {
    if (draft.redrawing > Date.now()) return;
    draft.redrawing = Date.now() + 2000;
    const body = new FormData();
    for (const [name, value] of draft.values) body.append(name, value);
    body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
    if (draft.faces !== null) body.set("dice_from", draft.faces);
    else body.set("edit", "refresh");
    vexil.redraw(form, body);
  }

  function showClosed(id, draft) {
    const card = document.getElementById("unsent-card").content.firstElementChild.cloneNode(true);
    card.dataset.draft = id;
    card.querySelector("h2 span").textContent = draft.title;
    card.querySelector(".reason").textContent = draft.reason;
    for (const [label, text] of draft.texts) {
      const [term, quote] = [document.createElement("dt"), document.createElement("dd")];
      [term.textContent, quote.textContent] = [label, text];
      card.querySelector("dl").append(term, quote);
    }
    const [[, first], ...more] = draft.texts;
    card.querySelector("[data-copy]").dataset.copy = more.length ? draft.texts.map((pair) => pair.join(": ")).join("\n") : first;
    document.getElementById("unsent").append(card);
    return card;
  }

  async function askWhy(draft) {
    const address = new URL(location.href);
    address.searchParams.set("closed", draft.key);
    address.searchParams.set("seen", draft.seen);
    address.pathname = page().board;
    const response = await fetch(address).catch(() => null);
    return response?.ok ? response.text() : "";
  }

  // A reload, or a lost connection, may have kept the server's answer from this page.
  async function wentThrough(nonce) {
    const response = await fetch(`${page().board}?stored=${encodeURIComponent(nonce)}`).catch(() => null);
    return response?.ok && (await response.text()) === "yes";
  }

  async function closed(id, draft, byOwnOrder) {
    // Should the prompt come back, it is a new question.
    draft.occasion = null;
    const told = document.querySelector(`[data-closed="${draft.key}"]`);
    if (draft.sentAs && !told) {
      if (await wentThrough(draft.sentAs)) return forget(id);
      // A later drawing of the page may have had its answer first.
      if (!draft.sentAs) return;
    }
    draft.sentAs = null;
    if (!draft.texts.length) {
      forget(id);
      const reason = !told && !byOwnOrder && draft.touched.length && (await askWhy(draft));
      return reason && vexil.toast("failed", `${draft.title} · ${reason}`);
    }
    told?.remove();
    const news = draft.reason === null;
    draft.reason ??= told?.querySelector("p").textContent ?? "";
    const card = showClosed(id, draft);
    if (news || told) card.scrollIntoView({ block: "nearest" });
    if (draft.reason) return;
    draft.reason = await askWhy(draft);
    save();
    const line = document.querySelector(`[data-draft="${id}"] .reason`);
    if (line) vexil.steadily(() => (line.textContent = draft.reason ?? ""));
  }

  // After each drawing of the page. A form that is marked dirty has kept its answers, or has them from the server.
  function restore(byOwnOrder) {
    if (!page().drafts) return save();
    document.getElementById("unsent").replaceChildren();
    for (const [id, draft] of Object.entries(drafts())) {
      const form = document.getElementById(id);
      const shaped = draft.reshaped || draft.faces !== null;
      if (form && "dirty" in form.dataset) continue;
      if (form && shaped && draft.occasion === form.dataset.occasion) redraw(id, draft, form);
      else if (form) fill(form, draft);
      else if (!page().open.split(" ").includes(draft.key)) closed(id, draft, byOwnOrder);
      else if (!id.startsWith("tapped-")) continue;
      else if ((shaped || draft.touched.length) && draft.occasion && !byOwnOrder) redraw(id, draft);
      else forget(id);
    }
    for (const form of orderForms()) if ("dirty" in form.dataset) record(form).redrawing = 0;
    save();
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.form?.matches("[data-occasion]")) return;
    const draft = record(target.form);
    if (!draft.touched.includes(target.name) && target.name !== "dice") draft.touched.push(target.name);
    draft.reshaped ||= Boolean(target.dataset.press) || target.type === "file";
    record(target.form);
    save();
  });

  document.addEventListener("submit", ({ target, submitter }) => {
    if (!target.matches("[data-occasion]") || submitter?.name !== "edit" || submitter.value === "cancel") return;
    // Rows are about to change places, and their inputs' names with them.
    const draft = record(target);
    draft.reshaped = true;
    draft.touched = [...new Set(draft.values.map(([name]) => name).filter((name) => /^(f\.|say$)/.test(name)))];
  });

  document.addEventListener("submit", ({ target, submitter }) => {
    const draft = drafts()[target.id];
    if (!draft || submitter?.name === "edit") return;
    draft.sentAs = new FormData(target).get("nonce");
    save();
  });

  document.addEventListener("reset", ({ target }) => {
    delete target.dataset.dirty;
    forget(target.id);
  });

  document.addEventListener("click", ({ target }) => {
    const dropped = target.closest("[data-discard]");
    if (!dropped) return;
    const card = dropped.closest("[data-draft]");
    forget(card ? card.dataset.draft : dropped.dataset.discard);
    if (card) vexil.steadily(() => card.remove());
  });

  vexil.unsent = { restore, forget };
})();
