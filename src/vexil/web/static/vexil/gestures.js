// One gesture, one effect, on every page: absorbs the second half of a double tap, keeps a control that has just
// appeared or moved from taking a tap, and decides what Enter does. It runs before the page is first painted.
(() => {
  "use strict";
  const DOUBLE_TAP_MS = 650;
  const SETTLING_MS = 500;
  // How long a page may take to give way to the next. A form that answers with a download never does.
  const LEAVING_MS = 8000;
  const MOVED_PX = 10;
  const LAST_TAP = "vexil-tap";
  const CONTROLS = "button, a[href], summary, [role=button], [data-prompt], [data-choose]";
  const TYPED_IN = "textarea, input:not([type=hidden], [type=radio], [type=checkbox], [type=file], [type=range])";

  // An element rather than a filter on clicks, so that boards which listen for the pointer are covered too.
  function shield(x, y) {
    const cover = Object.assign(document.createElement("div"), { className: "tap-shield" });
    Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
    for (const type of ["pointerdown", "pointerup", "mousedown", "click"]) {
      cover.addEventListener(type, (event) => {
        event.preventDefault();
        event.stopPropagation();
      });
    }
    document.documentElement.append(cover);
    setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
  }

  function deafen(control, milliseconds) {
    control.dataset.settling = "";
    clearTimeout(control.settlingTimer);
    control.settlingTimer = setTimeout(() => delete control.dataset.settling, milliseconds);
  }

  // What pressing a button would do. It tells a button from its neighbours, and finds it again in a redrawn page.
  function meaning(button) {
    const form = button.form;
    const purpose = [form?.getAttribute("id"), form?.elements.prompt?.value];
    if ("counter" in button.dataset) return JSON.stringify([purpose, button.dataset.counter]);
    // Forms without an id, as one-tap buttons have, differ by what they carry.
    const carried = purpose[0] ? [] : [...(form?.querySelectorAll("input[type=hidden]") ?? [])];
    const answers = carried.filter(({ name }) => !/^(csrfmiddlewaretoken|seen|nonce)$/.test(name)).map(({ value }) => value);
    return JSON.stringify([purpose, answers, button.name, button.value, button.textContent, button.dataset.prompt, button.dataset.answers]);
  }

  const buttons = () => [...document.querySelectorAll("button, [data-send]")];
  const buttonFor = (wanted) => buttons().find((button) => !button.disabled && meaning(button) === wanted);

  // Makes a change to the page, after which the buttons that are new, or elsewhere, ignore the pointer for a moment.
  // A counter that was `pressed` stays under the finger instead.
  function steadily(change, pressed) {
    const before = Object.create(null);
    for (const button of buttons()) (before[meaning(button)] ??= []).push(button.getBoundingClientRect());
    change();
    const again = pressed && buttonFor(pressed);
    const counter = again && "counter" in again.dataset ? again : null;
    if (counter && before[pressed]?.[0].height && counter.offsetHeight) {
      scrollBy({ top: counter.getBoundingClientRect().top - before[pressed][0].top, behavior: "instant" });
    }
    const moved = buttons().filter((button) => {
      const now = button.getBoundingClientRect();
      if (button === counter || !now.height || now.bottom < 0 || now.top > innerHeight) return false;
      return button === again || !before[meaning(button)]?.some((was) => Math.hypot(was.x - now.x, was.y - now.y) <= MOVED_PX);
    });
    for (const button of moved) deafen(button, SETTLING_MS);
    if (counter) delete counter.dataset.settling;
  }

  let lastKeyed = {};
  function clicked(event) {
    const control = event.target.closest?.(CONTROLS);
    if (!control || "counter" in control.dataset) return;
    if (event.detail) {
      const tap = { x: event.clientX, y: event.clientY, at: Date.now() };
      shield(tap.x, tap.y);
      if (control.matches("button")) deafen(control, DOUBLE_TAP_MS);
      try {
        sessionStorage.setItem(LAST_TAP, JSON.stringify(tap));
      } catch {
        // A browser that stores nothing loses only the shield on the next page.
      }
    } else if (control.form?.method === "post" && control.type === "submit" && control.name !== "edit") {
      if (lastKeyed.control === control && event.timeStamp - lastKeyed.at < DOUBLE_TAP_MS) event.preventDefault();
      lastKeyed = { control, at: event.timeStamp };
    }
  }

  function shieldLastPagesTap() {
    try {
      const tap = JSON.parse(sessionStorage.getItem(LAST_TAP));
      sessionStorage.removeItem(LAST_TAP);
      if (tap && Date.now() - tap.at < LEAVING_MS) shield(tap.x, tap.y);
    } catch {
      // As above.
    }
  }

  // Enter goes on to the next box, unless the form, or the part of it around the field, is known to be harmless.
  function entered(event) {
    const field = event.target;
    if (event.key !== "Enter" || event.isComposing || event.defaultPrevented || field.form?.method !== "post") return;
    if (!field.matches("input:not([type=submit], [type=button], [type=file])")) return;
    event.preventDefault();
    const harmless = field.closest("[data-enter]") || (field.form.querySelector("[type=password]") && field.form);
    const later = (box) => field.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING;
    const boxes = [...(harmless || field.form).querySelectorAll(TYPED_IN)];
    const open = boxes.filter((box) => later(box) && !box.disabled && !box.readOnly && !box.closest("details:not([open])") && box.offsetHeight);
    const next = open.find((box) => !harmless || (box.required && !box.value));
    if (next) next.focus();
    else if (harmless) harmless.querySelector("button:enabled:not([type=button])")?.click();
    else if (matchMedia("(pointer: coarse)").matches) field.blur();
  }

  // A form that loads another page is sent once. This comes last, so it skips the forms that a script sends.
  function submitted(event) {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post" || form.target || event.submitter?.matches("[data-download]")) return;
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    setTimeout(() => form.removeAttribute("aria-busy"), LEAVING_MS);
  }

  addEventListener("click", clicked, true);
  addEventListener("keydown", entered);
  addEventListener("submit", submitted);
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
  });
  shieldLastPagesTap();
  window.vexil = { meaning, buttonFor, steadily };
})();
