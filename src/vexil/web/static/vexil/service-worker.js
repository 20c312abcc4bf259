// Shows pushed notices. It handles no request and caches nothing, so a page is never out of date because of it.
"use strict";

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("push", (event) => {
  let notice = { title: "Vexil", url: "/" };
  try {
    notice = event.data.json();
  } catch {
    // A browser ends a subscription whose pushes show nothing, so even an unreadable one is shown.
  }
  const { title, body, tag, lang, url } = notice;
  const options = { body, tag, lang, renotify: Boolean(tag), icon: "/static/vexil/icon-192.png", data: { url } };
  event.waitUntil(self.registration.showNotification(title, options));
});

async function showPage(url) {
  const path = new URL(url, self.location.href).pathname;
  const windows = await self.clients.matchAll({ type: "window" });
  const open = windows.find((each) => new URL(each.url).pathname === path);
  return open ? open.focus() : self.clients.openWindow(path);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showPage(event.notification.data.url));
});
