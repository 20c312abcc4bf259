// The clumsy player's eyes: finds controls, and measures what the page does. It runs before the page's own scripts.
(() => {
  "use strict";
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const shown = (element) => element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().width > 1;
  const words = (element) => (element.getAttribute("aria-label") || element.textContent).trim().replace(/\s+/g, " ").slice(0, 60);
  const keyOf = (form) => form.querySelector("[name=prompt]")?.value;
  const isField = (input) => input.matches("input:not([type=hidden]), select, textarea") && !input.disabled;
  // A form's own button may be disabled until the form is filled in.
  const sends = (button) => button.type === "submit" && button.name !== "edit" && !(button.disabled && !button.form.matches(".order")) && !button.matches(".default") && getComputedStyle(button).display !== "none";

  // A busy machine stretches the gap between two taps. They are kept over a change of page.
  addEventListener("pointerup", () => (sessionStorage.clumsyTaps = `${sessionStorage.clumsyTaps || ""} ${Date.now()}`), true);

  // A chip's box is hidden, and its label takes the tap.
  const face = (element) => (element.matches("[type=radio], [type=checkbox]") && element.labels[0]) || element;

  function hit(element) {
    const box = element.getBoundingClientRect();
    for (const down of [0.5, 0.35, 0.65, 0.15, 0.85]) {
      for (const across of [0.5, 0.35, 0.65, 0.15, 0.85]) {
        const [x, y] = [box.left + box.width * across, box.top + box.height * down];
        if (element.contains(document.elementFromPoint(x, y))) return { x, y };
      }
    }
    return null;
  }

  async function still(element) {
    const place = () => JSON.stringify(element.getBoundingClientRect());
    for (let before, tries = 0; before !== place() && tries < 100; tries++) {
      before = place();
      await pause(20);
    }
  }

  window.clumsy = {
    words,
    // The buttons that give this order.
    buttons: (key) => all("form").filter((form) => keyOf(form) === key).flatMap((form) => [...form.elements].filter(sends)),
    // Finds a button again after the page is redrawn.
    identity: (button) => [keyOf(button.form), button.form.getAttribute("id") || words(button), button.name, button.value, button.dataset.counter],
    buttonOf: (identity) => clumsy.buttons(identity[0]).find((button) => String(clumsy.identity(button)) === String(identity)),
    stillCounts: ([key, , , , counter]) => clumsy.buttons(key).some((button) => button.dataset.counter === counter),
    fields: (form) => [...form.elements].filter(isField),
    lines: (form) => clumsy.fields(form).filter((input) => input.type === "text" && shown(input)),
    describe: (input) => ({ name: input.name, type: input.type, value: input.value, checked: input.checked }),
    guarded: () => !!document.querySelector(".tap-shield, [data-settling]"),
    state: () => ({
      busy: document.readyState !== "complete" || !!document.querySelector("form[aria-busy]"),
      overflows: document.documentElement.scrollWidth > document.documentElement.clientWidth,
    }),
    forgetTaps: () => sessionStorage.removeItem("clumsyTaps"),
    tapGap: () => ((times) => times.at(-1) - times[0])((sessionStorage.clumsyTaps || "0").trim().split(" ")),
    holds: (text) => document.body.innerText.includes(text) || all("textarea, input:not([type=hidden])").some((input) => input.value.includes(text)),
    complaint: () => all(".alert, .fault, [role=alert]").filter(shown).map((each) => each.innerText.trim()).join(" / "),

    // Scrolls to an element, and gives a point at which nothing covers it, or else what is in the way.
    async aim(element) {
      const target = face(element);
      if (!element.isConnected) return "gone";
      if (!shown(target)) return "hidden";
      for (const block of ["center", "start", "end"]) {
        target.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
        await still(target);
        const point = hit(target);
        if (point) return { ...point, label: words(target) || words(element), disabled: !!element.disabled };
      }
      return "covered";
    },

    // What might show a hidden element, likeliest first: its fold, a link to its card, a button that bears one of `names`.
    openers(element, names) {
      const around = [];
      for (let each = face(element); each; each = each.parentElement) around.unshift(each);
      const hidden = around.find((each) => !each.checkVisibility() && getComputedStyle(each).display !== "contents");
      const fold = around.find((each) => each.matches("details:not([open])") && shown(each));
      if (fold) return [fold.querySelector("summary")];
      if (!hidden) return [];
      const links = hidden.id ? all(`a[href="#${CSS.escape(hidden.id)}"]`) : [];
      const named = all("button[type=button], [role=button]").filter((each) => names.some((name) => words(each).includes(name)));
      return [...links, ...(hidden.closest("form") ? [] : named)].filter(shown);
    },

    closers: () => all("[data-close]:not([data-prompt]), #interruption > a").filter(shown),

    // The largest picture on the board: a map or a table.
    picture() {
      const area = (svg) => svg.getBoundingClientRect().width * svg.getBoundingClientRect().height;
      return all("#board svg").filter((svg) => area(svg) > 20000).sort((a, b) => area(b) - area(a))[0];
    },

    // The spot so far across and down a picture, unless something covers it.
    spotOn(svg, across, down) {
      const box = svg.getBoundingClientRect();
      const [x, y] = [Math.round(box.left + box.width * across), Math.round(box.top + box.height * down)];
      return svg.contains(document.elementFromPoint(x, y)) ? { x, y, label: `the picture at ${x}, ${y}` } : null;
    },

    // The link to a page of this game that draws one of these orders.
    async linkTo(keys, selector) {
      const asked = new Set([location.href]);
      for (const link of all(selector)) {
        const address = new URL(link.href, location.href);
        address.hash = "";
        if (asked.has(address.href) || address.searchParams.has("at") || !/^\/games\/[^/]+(\/sheets\/[^/]+)?$/.test(address.pathname)) continue;
        asked.add(address.href);
        const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
        if ([...page.forms].some((form) => keys.includes(keyOf(form)))) return link;
      }
      return null;
    },
  };
})();
