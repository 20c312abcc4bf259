// Keeps the page up to date without a reload: sends forms, polls for other players' moves, and morphs
// the answer in. Every page also works without it.
(() => {
  "use strict";
  const POLL_MS = 1500;
  const LONGEST_WAIT_MS = 30000;
  const TYPING_MS = 300;
  const LEAVING_MS = 5000;
  // Proxies limit the length of a header.
  const MOST_PARTS = 400;
  const live = () => document.getElementById("live");
  // Counts the requests that the user made, so that an older answer never overwrites a newer one.
  let latest = 0;
  let sending = 0;
  let refreshAt = Infinity;

  function toast(kind, text) {
    const box = document.getElementById("toast");
    box.textContent = text || box.dataset[kind];
    box.hidden = false;
    clearTimeout(toast.timer);
    toast.timer = setTimeout(() => (box.hidden = true), kind === "copied" ? 2500 : 8000);
  }

  function restore(form, typed) {
    for (const input of form.elements) {
      if (!typed.has(input.name) || input.type === "hidden" || input.type === "file") continue;
      const values = typed.getAll(input.name);
      if (input.type === "radio" || input.type === "checkbox") input.checked = values.includes(input.value);
      else input.value = values[0];
    }
    form.dataset.dirty = "";
  }

  // `sent` is the form that this page answers. Any other that is half filled in stays as it is.
  function morph(fresh, sent, typing, ordered) {
    const unsent = [...document.querySelectorAll("form[data-dirty][id]")].filter((form) => form !== sent);
    // An order's form is filled in again by unsent.js.
    const typed = new Map(unsent.filter((form) => !form.dataset.occasion).map((form) => [form.id, new FormData(form)]));
    const { form: writing, name, selectionStart, selectionEnd } = document.activeElement;
    const writingId = writing !== sent && selectionStart != null && writing?.getAttribute("id");
    Idiomorph.morph(live(), fresh, {
      // Idiomorph would also leave alone all that is inside a focused panel, such as a list's preview.
      ignoreActiveValue: typing && document.activeElement.matches("input, textarea, select"),
      callbacks: {
        beforeNodeMorphed(old, next) {
          if (old.type === "file" && typing) return false;
          if (!unsent.includes(old) || old.dataset.signature !== next.dataset?.signature) return true;
          if (old.elements.seen) old.elements.seen.value = next.elements.seen.value;
          typed.delete(old.id);
          return false;
        },
        beforeAttributeUpdated(name, node) {
          if (name === "open") return !(node.toggled || node.querySelector("form[data-dirty]:not([hidden])") && node.open && !node.contains(sent));
          return name !== "data-settling" && !(node.dataset?.keep || "").split(" ").includes(name);
        },
      },
    });
    for (const [id, values] of typed) {
      const form = document.getElementById(id);
      if (form) restore(form, values);
    }
    settle(ordered);
    const box = writingId && document.getElementById(writingId)?.elements[name];
    if (box?.selectionStart == null) return;
    box.focus({ preventScroll: true });
    if (box.selectionStart !== selectionStart) box.setSelectionRange(selectionStart, selectionEnd);
  }

  function settle(ordered) {
    vexil.unsent.restore(ordered);
    const seconds = live().dataset.refreshIn;
    refreshAt = seconds ? Date.now() + seconds * 1000 : Infinity;
    document.dispatchEvent(new CustomEvent("vexil:updated"));
  }

  // The server leaves out the parts of the page that we say we have: see web/parts.py.
  const PART = /<!--\[(.{6})-->(?=(.*?<!--\]\1-->))/gs;
  const partsOf = (html) => new Map([...html.matchAll(PART)].map(([start, name, rest]) => [name, start + rest]));
  // This runs before any script has changed the page.
  let parts = partsOf(live().innerHTML);

  async function ask(address, options = {}) {
    const known = [...parts].slice(-MOST_PARTS);
    const headers = { ...options.headers, "Vexil-Parts": known.map(([name]) => name).join(" ") };
    return Object.assign(await fetch(address, { ...options, headers }), { known });
  }

  async function mainOf(response) {
    const html = (await response.text()).replace(/<!--=(\d+)-->/g, (_gap, place) => response.known[place][1]);
    parts = partsOf(html);
    return new DOMParser().parseFromString(html, "text/html").getElementById("live");
  }

  // Whoever signs in, in another tab, must not find the last member's orders in this one.
  const sameMember = (fresh) => fresh.dataset.member === live().dataset.member;
  const leaves = (response) => response.redirected && new URL(response.url).pathname !== location.pathname;

  function reveal() {
    const shown = document.querySelector("[aria-invalid]") || document.querySelector("[data-reveal]");
    shown?.scrollIntoView({ block: "center" });
    (shown?.querySelector("input:not([type=hidden])") || shown)?.focus({ preventScroll: true });
  }

  // Presses go one at a time, each on the page that the one before brought back. A refusal drops those that wait.
  const presses = [];
  async function press(form, button) {
    const meaning = button && vexil.meaning(button);
    const repeated = presses.some((each) => each.form === form && each.meaning === meaning);
    const counts = button && "counter" in button.dataset;
    if (repeated && !counts) return;
    if (presses.push({ form, button, meaning }) > 1) return;
    for (let taken = await send(form, button); taken && presses.length > 1; ) {
      presses.shift();
      const next = presses[0];
      const drawn = next.button && vexil.buttonFor(next.meaning);
      if (drawn || !next.button) taken = await send(drawn?.form || next.form, drawn);
    }
    presses.length = 0;
  }

  // Tells whether the server took it.
  async function send(form, button, edit, body = new FormData(form)) {
    const pressed = button && vexil.meaning(button);
    if (button?.name) body.append(button.name, button.value);
    if (edit) body.append("edit", edit);
    const typing = edit === "refresh";
    if (typing) for (const [name, value] of [...body]) if (value instanceof File) body.delete(name);
    const mine = ++latest;
    const changes = form.changes;
    sending++;
    if (!typing) form.setAttribute("aria-busy", "true");
    try {
      const response = await ask(location.href, { method: "POST", body });
      if (leaves(response)) {
        vexil.unsent.forget(form.id);
        location.assign(response.url);
        // The form stays busy while the next page loads, or a second tap would open a second game.
        return await new Promise((done) => setTimeout(done, LEAVING_MS));
      }
      const fresh = await mainOf(response);
      if (!fresh || "trouble" in fresh.dataset) return toast("failed", fresh?.querySelector(".alert").textContent);
      if (mine !== latest && typing) return;
      // More was typed while this was on its way, and drawing it would take that back.
      if (form.changes !== changes && !response.redirected) {
        if (typing) return;
        form.late = new FormData(form);
      }
      if (response.redirected) {
        history.replaceState(null, "", response.url);
        for (const details of form.querySelectorAll("details")) details.toggled = false;
        const around = form.closest("details");
        if (around) around.toggled = false;
        form.reset();
      }
      vexil.steadily(() => {
        morph(fresh, form, typing, response.redirected);
        if (form.late && form.isConnected && body.get("edit")?.startsWith("add")) restore(form, form.late);
        form.late = null;
        if (!typing) reveal();
      }, pressed);
      return response.redirected || (response.ok && body.has("edit"));
    } catch {
      toast("failed");
    } finally {
      sending--;
      if (!typing) form.removeAttribute("aria-busy");
    }
  }

  function refresh(form) {
    clearTimeout(form.timer);
    form.timer = setTimeout(() => form.isConnected && !form.hasAttribute("aria-busy") && send(form, null, "refresh"), TYPING_MS);
  }

  async function show(address) {
    const mine = ++latest;
    const fresh = await mainOf(await ask(address));
    if (mine !== latest || !fresh) return;
    history.replaceState(null, "", address);
    morph(fresh, null, true);
  }

  async function poll() {
    const { revision, poll: address } = live().dataset;
    const held = "holding" in document.body.dataset || document.querySelector("#interruption .question");
    if (!revision || document.hidden || sending || held) return;
    const mine = latest;
    const headers = { "Vexil-Revision": Date.now() < refreshAt ? revision : "due" };
    const response = await ask(address || location.href, { headers, cache: "no-store" });
    if (response.status === 403 || response.status === 404) {
      const trouble = await mainOf(response);
      if (trouble && !sameMember(trouble)) return location.reload();
      // The seat has been handed over, or the demo restarted: say so once, and leave what was typed.
      delete live().dataset.revision;
      return toast("failed", trouble?.querySelector(".alert")?.textContent);
    }
    if (response.headers.has("Vexil-Watch") && mine === latest) live().dataset.watch = response.headers.get("Vexil-Watch");
    if (response.status !== 200) return;
    if (leaves(response)) return location.assign(response.url);
    const fresh = await mainOf(response);
    if (fresh && !sameMember(fresh)) return location.reload();
    if (fresh && mine === latest && !sending) vexil.steadily(() => morph(fresh, null, false));
  }

  // Tells whether there may be something new. The server keeps the request waiting until there is: see web/play/watching.py.
  async function watch() {
    const { revision, watch: address } = live().dataset;
    if (!address || !revision || document.hidden || Date.now() >= refreshAt) return true;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), Math.min(refreshAt - Date.now(), LONGEST_WAIT_MS));
    const request = (waits) => fetch(waits ? `${address}?wait` : address, { cache: "no-store", signal: deadline.signal });
    // A browser has six connections to a server, so only one of its windows keeps one waiting.
    const answer = navigator.locks ? navigator.locks.request("vexil-watch", { ifAvailable: true }, request) : request(true);
    const status = await answer.then((response) => response.status, () => 0);
    clearTimeout(timer);
    return status !== 204 && live().dataset.watch === address;
  }

  async function keepPolling() {
    // A failed poll is no news: the next one will do.
    if (await watch()) await poll().catch(() => {});
    setTimeout(keepPolling, POLL_MS);
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    const button = event.submitter;
    if (button && "download" in button.dataset) return;
    const question = button?.dataset.confirm || (button?.name !== "edit" && form.dataset.confirm);
    if (question && !confirm(question)) return event.preventDefault();
    if (!("live" in form.dataset)) return;
    event.preventDefault();
    clearTimeout(form.timer);
    if (presses.length || !form.hasAttribute("aria-busy")) press(form, button);
  });

  document.addEventListener("input", (event) => {
    const input = event.target;
    const form = input.form;
    if (!form) return;
    if ("replay" in form.dataset) {
      clearTimeout(form.timer);
      const address = `${location.pathname}?${new URLSearchParams(new FormData(form))}`;
      form.timer = setTimeout(() => show(address).catch(() => toast("failed")), 80);
    } else if ("live" in form.dataset) {
      form.dataset.dirty = "";
      form.changes = (form.changes || 0) + 1;
      clearTimeout(form.timer);
      if (input.dataset.press) send(form, null, input.dataset.press);
      else if (input.closest("[data-refresh]") && input.type !== "file" && !form.querySelector(".question")) refresh(form);
    }
  });

  document.addEventListener("click", (event) => {
    const details = event.target.closest("summary")?.parentElement;
    if (details) details.toggled = true;
    for (const menu of document.querySelectorAll(".menu[open]")) if (!menu.contains(event.target)) menu.open = false;
  });

  document.documentElement.classList.add("scripted");
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
  document.cookie = `vexil_zone=${zone}; path=/; max-age=34560000; samesite=lax`;
  document.addEventListener("reset", ({ target }) => clearTimeout(target.timer));
  Object.assign(vexil, { toast, press, refresh, redraw: (form, body) => send(form, null, null, body) });
  document.addEventListener("DOMContentLoaded", () => {
    // A page that chose among several seats stays with its choice.
    const { seat } = live().dataset;
    const address = new URL(location.href);
    if (seat && !address.searchParams.has("as")) {
      address.searchParams.set("as", seat);
      history.replaceState(null, "", address);
    }
    settle();
  });
  setTimeout(keepPolling, POLL_MS);
})();
