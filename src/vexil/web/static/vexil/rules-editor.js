// Saves each change of the rules editor as it is made, and draws the answer around what is still being typed.
// Only the fields that changed are sent. A field with `data-draft` is no part of the rules, and goes with a button.
(() => {
  "use strict";
  const PAUSE_MS = 1500;
  const form = () => document.getElementById("rules-editor");
  const FIELDS = "input:not([type=hidden]), select, textarea";
  // The names of the fields that hold something which the server has not had.
  const unsent = new Set();
  let queue = Promise.resolve();
  let waiting = 0;
  let pointerUp = Promise.resolve();
  let pause;

  const named = (name) => [...form().querySelectorAll(`[name="${CSS.escape(name)}"]`)];
  const isDraft = (name) => named(name).some((field) => "draft" in field.dataset);

  function bodyOf(names, pressed) {
    const [all, body] = [new FormData(form()), new URLSearchParams()];
    const drafts = pressed ? [...form().querySelectorAll("[data-draft]")].map(({ name }) => name) : [];
    for (const name of new Set(["csrfmiddlewaretoken", "revision", ...names, ...drafts])) {
      for (const value of all.getAll(name)) body.append(name, value);
    }
    if (pressed?.name) body.append(pressed.name, pressed.value);
    return body;
  }

  function draw(fresh, kept) {
    const focused = document.activeElement;
    const wholeSelected = focused.value && focused.selectionStart === 0 && focused.selectionEnd === focused.value.length;
    Idiomorph.morph(document.getElementById("live"), fresh, {
      callbacks: {
        beforeNodeMorphed: (old) => !(old.matches?.(FIELDS) && kept.has(old.name)),
        beforeAttributeUpdated: (name, node) => !(name === "open" && node.matches("details")),
      },
    });
    if (document.activeElement === document.body) document.getElementById(focused.id)?.focus({ preventScroll: true });
    if (wholeSelected && !kept.has(focused.name)) document.activeElement.select?.();
    document.dispatchEvent(new CustomEvent("vexil:updated"));
  }

  // Goes to what a button made, or to what a link was about.
  function reveal() {
    const shown = [...document.querySelectorAll("[data-reveal]")].pop();
    if (!shown) return;
    for (let around = shown; around; around = around.parentElement) if (around.matches("details:not(.menu)")) around.open = true;
    const wanted = [".wanting > :is(input, select), [aria-invalid]", "#keep", ".blank:not(.is-name) > :is(input:not([type=hidden]), select, textarea)", FIELDS, "summary, button"];
    const visible = (each) => each.checkVisibility?.() ?? each.offsetHeight;
    const target = wanted.flatMap((each) => [...shown.querySelectorAll(each)]).find(visible);
    (target || shown).scrollIntoView({ block: "nearest" });
    target?.focus({ preventScroll: true });
  }

  // `typing` is a field whose text is still being written. Tells whether the server answered.
  async function send(pressed, typing) {
    const active = document.activeElement;
    // A box that is still being typed in waits for its turn.
    const held = (name) => !pressed && name === active.name && "typing" in active.dataset && active !== typing;
    const names = [...unsent].filter((name) => !isDraft(name) && !held(name));
    if (!names.length && !pressed) return true;
    for (const name of names) unsent.delete(name);
    try {
      const response = await fetch(location.href, { method: "POST", body: bodyOf(names, pressed) });
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
      if (!fresh.querySelector("#rules-editor")) throw new Error(fresh.querySelector(".alert")?.textContent ?? "");
      // Redrawing between the two halves of a click would move its button away.
      await pointerUp;
      if (response.ok) history.replaceState(null, "", response.url);
      if (response.ok && pressed) for (const name of pressed.drafts) unsent.delete(name);
      draw(fresh, new Set([...unsent, typing === document.activeElement && typing?.name]));
      if (pressed && response.ok) reveal();
      return true;
    } catch (error) {
      for (const name of names) unsent.add(name);
      vexil.toast("failed", error.name === "Error" ? error.message : "");
      return false;
    }
  }

  // Changes go one at a time, each on the page that the one before brought back.
  function save(pressed, typing) {
    document.body.dataset.saving = ++waiting;
    queue = queue.then(() => send(pressed, typing)).finally(() => --waiting || delete document.body.dataset.saving);
    return queue;
  }

  // Saves a box, and goes on to the next blank of its sentence that wants filling in.
  async function commit(box) {
    const { id } = box;
    delete box.dataset.typing;
    await save();
    const now = document.getElementById(id);
    if (document.activeElement !== document.body && (document.activeElement !== now || unsent.has(now.name))) return;
    const sentence = now?.closest(".as-row") || now?.closest(".as-field, .as-sentence");
    if (!now?.matches("[aria-invalid]")) sentence?.querySelector(".wanting > :is(input, select)")?.focus();
  }

  const ours = (element) => element.form === form();

  document.addEventListener("input", ({ target }) => {
    if (!ours(target) || !target.name) return;
    unsent.add(target.name);
    target.dataset.typing = "";
    clearTimeout(pause);
    if (target.matches(".is-long textarea")) pause = setTimeout(() => save(null, target), PAUSE_MS);
  });

  for (const type of ["change", "focusout"]) {
    document.addEventListener(type, ({ target }) => {
      if (!ours(target) || !target.matches(FIELDS)) return;
      delete target.dataset.typing;
      if (unsent.has(target.name) && !isDraft(target.name)) save();
    });
  }

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const menu = target.closest?.(".menu[open]");
    if (key === "Escape" && menu) {
      menu.open = false;
      menu.querySelector("summary").focus();
    } else if (key === "Escape" && !event.defaultPrevented) document.getElementById("keep")?.click();
    else if (key === "Enter" && ours(target) && target.matches(".blank > input:not([data-offers])")) {
      event.preventDefault();
      commit(target);
    } else if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(key) && !unsent.has(target.name)) {
      event.preventDefault();
      document.getElementById(event.shiftKey || /y/i.test(key) ? "redo" : "undo").click();
    }
  });

  let lastPress = null;
  document.addEventListener("submit", (event) => {
    const button = event.submitter;
    if (event.target !== form() || event.defaultPrevented || button?.hasAttribute("formaction")) return;
    event.preventDefault();
    const { name = "", value = "" } = button ?? {};
    // A second tap before the answer would act on whatever has taken this button's place.
    if (name === "do" && lastPress === value) return;
    const unnamed = button?.closest(".adder")?.querySelector("input:placeholder-shown");
    if (unnamed) return unnamed.focus();
    lastPress = value;
    const drafts = [...(button?.closest("[data-enter], details, section")?.querySelectorAll("[data-draft]") ?? [])].map((each) => each.name);
    const menu = button?.closest(".menu");
    if (menu) menu.open = false;
    menu?.querySelector("summary").focus({ preventScroll: true });
    save({ name, value, drafts }).then(() => (lastPress = null));
  });

  // A link waits for what is being saved.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || !waiting || event.ctrlKey || event.metaKey || link.target) return;
    event.preventDefault();
    save().then((answered) => answered && location.assign(link.href));
  });

  document.addEventListener("pointerdown", () => {
    pointerUp = new Promise((done) => {
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(done), { once: true });
      // A menu of the browser's own swallows the release.
      setTimeout(done, 400);
    });
  });

  addEventListener("pagehide", () => {
    const names = [...unsent].filter((name) => !isDraft(name));
    if (names.length) navigator.sendBeacon(location.href, bodyOf(names));
  });
  // A page that the Back button restores may show rules that have changed since.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  document.addEventListener("DOMContentLoaded", reveal);
  vexil.commit = commit;
})();
