// Shows how a test message has fared, beside its button, without a reload.
(() => {
  "use strict";
  let wait = 700;

  async function look() {
    const awaited = document.querySelectorAll("[data-awaited]");
    if (!awaited.length) return;
    try {
      const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
      for (const each of [...awaited, document.getElementById("deliveries")]) {
        const next = fresh.getElementById(each.id);
        if (!next) each.remove();
        else if (next.innerHTML !== each.innerHTML) each.replaceChildren(...next.childNodes);
        each.toggleAttribute("data-awaited", Boolean(next?.hasAttribute("data-awaited")));
      }
    } catch {
      // The next look will do.
    }
    setTimeout(look, (wait = Math.min(wait * 1.5, 60000)));
  }

  setTimeout(look, wait);
})();
