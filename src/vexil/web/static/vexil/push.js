// Subscribes this browser to a member's notices, keeps the subscription alive, and ends it when they sign out.
(() => {
  "use strict";
  const STORED = "vexil-push";
  const page = document.getElementById("live").dataset;
  const form = document.getElementById("add-device");
  const show = (state) => {
    for (const each of form?.querySelectorAll("[data-when]") ?? []) each.hidden = each.dataset.when !== state;
  };
  if (!("serviceWorker" in navigator && "PushManager" in window)) {
    // Only Apple's phones and tablets have `standalone`, and they push only to what is on the home screen.
    return show(navigator.standalone === false ? "install" : "unable");
  }

  const current = async () => (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();

  async function subscribe(key) {
    await navigator.serviceWorker.register("/service-worker.js");
    const { pushManager } = await navigator.serviceWorker.ready;
    return JSON.stringify(await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  }

  async function forget() {
    localStorage.removeItem(STORED);
    await (await current())?.unsubscribe();
  }

  // A push service may replace or drop a subscription without a word, so the server is told at each visit.
  async function renew(known) {
    const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
    const send = async () => {
      const fields = { csrfmiddlewaretoken, do: "renew", address: known.address, target: await subscribe(known.key) };
      return (await fetch("/notices", { method: "POST", body: new URLSearchParams(fields) })).status;
    };
    let status = await send();
    if (status === 409) {
      await (await current())?.unsubscribe();
      status = await send();
    }
    if (status === 410) await forget();
    if (status === 204) sessionStorage.setItem(STORED, "renewed");
  }

  async function keepUp() {
    show(Notification.permission === "denied" ? "blocked" : "ready");
    const added = document.querySelector("[data-added-device]")?.dataset.addedDevice;
    if (added && sessionStorage.getItem(STORED) === "adding") {
      localStorage.setItem(STORED, JSON.stringify({ member: page.member, address: added, key: form.dataset.key }));
      sessionStorage.setItem(STORED, "renewed");
    }
    const known = JSON.parse(localStorage.getItem(STORED));
    const card = known?.member === page.member && document.getElementById(`address-${known.address}`);
    const working = card && Notification.permission === "granted" && !("stopped" in card.dataset);
    if (card) card.querySelector("[data-this-device]").hidden = false;
    if (form) form.hidden = Boolean(working);
    if (!known || "trouble" in page) return;
    if (known.member !== page.member || (form && !card)) await forget();
    else if (Notification.permission === "granted" && !sessionStorage.getItem(STORED)) await renew(known);
  }

  const started = keepUp().catch(() => {});

  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    try {
      // Safari asks only if this is the first thing that the tap does.
      const permission = await Notification.requestPermission();
      if (permission === "granted") {
        await started;
        form.elements.address.value = JSON.parse(localStorage.getItem(STORED))?.address ?? "";
        await forget();
        form.elements.target.value = await subscribe(form.dataset.key);
        sessionStorage.setItem(STORED, "adding");
        return form.submit();
      }
      show(permission === "denied" ? "blocked" : "ready");
    } catch {
      show("unable");
    }
    form.removeAttribute("aria-busy");
  });
})();
