// Breaks the pages in the way that `localStorage.planted` names, to show that the clumsy player notices.
(() => {
  "use strict";
  const planted = location.protocol === "http:" && localStorage.planted;
  const once = (run) => addEventListener("DOMContentLoaded", run);
  const faults = {
    "wrong order": () => addEventListener("formdata", ({ formData }) => formData.has("prompt") && formData.set("prompt", "gone"), true),
    "dead button": () => addEventListener("submit", (event) => (event.preventDefault(), event.stopPropagation()), true),
    "sent twice"() {
      const send = fetch;
      window.fetch = async (address, request) => {
        if (request?.body?.has?.("tapped")) {
          await (await send(address, request)).text();
          request.body.set("nonce", "again");
          request.body.delete("seen");
        }
        return send(address, request);
      };
    },
    "deaf counter"() {
      let taps = 0;
      const mark = () => document.querySelectorAll(".tap button").forEach((button) => (button.dataset.counter = ""));
      document.addEventListener("vexil:updated", mark);
      addEventListener("click", (event) => taps++ && event.preventDefault(), true);
    },
    "no drafts": () => sessionStorage.clear(),
    "text left out": () => addEventListener("formdata", ({ formData }) => formData.delete("say"), true),
    "no forms": () => once(() => document.querySelectorAll("#live form").forEach((form) => form.remove())),
    "wide banner": () => once(() => (document.querySelector("h1").style.width = "900px")),
    "broken script": () => once(() => window.missing()),
    "Enter sends": () => addEventListener("keydown", ({ key, target }) => key === "Enter" && target.form.requestSubmit(), true),
  };
  faults[planted]?.();
})();
