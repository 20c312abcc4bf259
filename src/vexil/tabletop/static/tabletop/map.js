// Pans and zooms the maps of tabletop/map.html, and shows the card of a tapped region.
// It listens on the document, and puts the view back after each update of the page.
(() => {
  const MOST_ZOOM = 8;
  // The pixels to one of the map's units at which its names are easily read.
  const READABLE = 0.5;
  // A map that needs more zoom than this to be read is a large one.
  const LARGE = 3;
  const SLOP = 8;
  const PHONE = 600;
  const LIT = ".lit-go, .lit-own";
  // By map id: the zoom, the centre as a share of the whole, the chosen region, and whether any region is lit.
  const views = new Map();
  const fingers = new Map();
  let travelled = 0;

  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
  const svgOf = (map) => map.querySelector("svg");

  const isLit = (map) => map.querySelector(LIT) !== null;
  const wholeOf = (map) => map.dataset.whole.split(" ").map(Number);

  // The frame may be of another shape than the map. `across` and `down` are the shares of it in sight at zoom 1.
  function frameOf(map) {
    const { left, top, width, height } = svgOf(map).getBoundingClientRect();
    const squat = width / height / (wholeOf(map)[2] / wholeOf(map)[3]) || 1;
    return { left, top, width, height, across: Math.max(squat, 1), down: Math.max(1 / squat, 1) };
  }

  const readableZoom = (map, frame) => (READABLE * wholeOf(map)[2] * frame.across) / frame.width;

  // A phone starts close enough to read the names, on the regions that the reader may act on, or else their own.
  function firstView(map) {
    const frame = frameOf(map);
    const view = { zoom: Math.max(frame.across, frame.down), x: 0.5, y: 0.5, chosen: null, lit: isLit(map) };
    const [left, top, width, height] = wholeOf(map);
    const boxes = [...map.querySelectorAll(view.lit ? LIT : ".home")].map((region) => region.getBBox());
    if (view.zoom < 1.02) view.zoom = 1;
    if (!boxes.length) return view;
    // On any screen, a map so large that nothing on it could be read starts in the reader's own land.
    if (readableZoom(map, frame) > LARGE) {
      const own = map.querySelectorAll(".home");
      const middle = own.length ? own[Math.floor(own.length / 2)].getBBox() : boxes[0];
      const [x, y] = [(middle.x + middle.width / 2 - left) / width, (middle.y + middle.height / 2 - top) / height];
      return { ...view, zoom: readableZoom(map, frame), x, y };
    }
    if (frame.width > PHONE) return view;
    const [x0, y0] = ["x", "y"].map((axis) => Math.min(...boxes.map((box) => box[axis])));
    const x1 = Math.max(...boxes.map((box) => box.x + box.width));
    const y1 = Math.max(...boxes.map((box) => box.y + box.height));
    const fit = Math.min((frame.across * width) / (x1 - x0), (frame.down * height) / (y1 - y0));
    return { ...view, zoom: clamp(fit, 1, view.lit ? 2.4 : view.zoom), x: ((x0 + x1) / 2 - left) / width, y: ((y0 + y1) / 2 - top) / height };
  }

  function viewOf(map) {
    if (!views.has(map.id)) views.set(map.id, firstView(map));
    return views.get(map.id);
  }

  function show(map) {
    const view = viewOf(map);
    const frame = frameOf(map);
    const [left, top, width, height] = wholeOf(map);
    const [across, down] = [frame.across / view.zoom, frame.down / view.zoom];
    view.x = across < 1 ? clamp(view.x, across / 2, 1 - across / 2) : 0.5;
    view.y = down < 1 ? clamp(view.y, down / 2, 1 - down / 2) : 0.5;
    const box = [left + (view.x - across / 2) * width, top + (view.y - down / 2) * height, across * width, down * height];
    svgOf(map).setAttribute("viewBox", (view.zoom > 1 ? box : wholeOf(map)).join(" "));
    map.classList.toggle("zoomed", view.zoom > 1);
    map.classList.toggle("tall", down < 0.99);
    map.querySelector(".map-zoom").hidden = false;
    map.querySelector("[data-zoom=out]").disabled = view.zoom === 1;
  }

  // Keeps what is under the screen point (x, y) where it is.
  function zoom(map, factor, x, y) {
    const view = viewOf(map);
    const frame = frameOf(map);
    const next = clamp(view.zoom * factor, 1, Math.max(MOST_ZOOM, 2 * readableZoom(map, frame)));
    if (x !== undefined) {
      view.x += ((x - frame.left) / frame.width - 0.5) * frame.across * (1 / view.zoom - 1 / next);
      view.y += ((y - frame.top) / frame.height - 0.5) * frame.down * (1 / view.zoom - 1 / next);
    }
    view.zoom = next;
    show(map);
  }

  function pan(map, dx, dy) {
    const view = viewOf(map);
    const frame = frameOf(map);
    view.x -= ((dx / frame.width) * frame.across) / view.zoom;
    view.y -= ((dy / frame.height) * frame.down) / view.zoom;
    show(map);
  }

  function choose(map, id) {
    viewOf(map).chosen = id;
    let chosen = null;
    for (const region of map.querySelectorAll(".region[href^='#']")) {
      const card = document.getElementById(region.getAttribute("href").slice(1));
      region.classList.toggle("chosen", region.dataset.region === id);
      card?.classList.toggle("chosen", region.dataset.region === id);
      if (region.dataset.region === id) chosen = card;
    }
    return chosen;
  }

  const mapAt = (event) => event.target.closest?.(".map > svg")?.parentElement;

  document.addEventListener("pointerdown", (event) => {
    const map = mapAt(event);
    if (!map) return;
    if (!fingers.size) travelled = 0;
    fingers.set(event.pointerId, { map, x: event.clientX, y: event.clientY });
  });

  document.addEventListener("pointermove", (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    const [x, y] = [event.clientX, event.clientY];
    const other = [...fingers.values()].find((each) => each !== finger);
    travelled += Math.hypot(x - finger.x, y - finger.y);
    if (other) {
      const before = Math.hypot(finger.x - other.x, finger.y - other.y);
      if (before) zoom(finger.map, Math.hypot(x - other.x, y - other.y) / before, other.x, other.y);
    } else {
      pan(finger.map, x - finger.x, y - finger.y);
    }
    Object.assign(finger, { x, y });
  });

  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, (event) => fingers.delete(event.pointerId));
  }
  document.addEventListener("dragstart", (event) => mapAt(event) && event.preventDefault());

  // A bare wheel scrolls the page, until the reader has zoomed in. A trackpad's pinch comes with ctrlKey.
  document.addEventListener("wheel", (event) => {
    const map = mapAt(event);
    if (!map || !(event.ctrlKey || viewOf(map).zoom > 1)) return;
    event.preventDefault();
    zoom(map, Math.exp(-clamp(event.deltaY, -40, 40) / 160), event.clientX, event.clientY);
  }, { passive: false });

  document.addEventListener("click", (event) => {
    const button = event.target.closest(".map [data-zoom]");
    if (button) return zoom(button.closest(".map"), button.dataset.zoom === "in" ? 1.7 : 1 / 1.7);
    if (event.target.closest(".map-cards [data-close]")) {
      event.preventDefault();
      for (const map of document.querySelectorAll(".map")) {
        map.querySelector(".region.chosen")?.focus({ preventScroll: true });
        choose(map, null);
      }
      return;
    }
    const region = event.target.closest(".map .region");
    if (!region) return;
    const byKeyboard = event.detail === 0;
    if (travelled > SLOP && !byKeyboard) return event.preventDefault();
    if (!region.getAttribute("href")?.startsWith("#")) return;
    event.preventDefault();
    const card = choose(region.closest(".map"), region.dataset.region);
    card?.scrollIntoView({ block: "nearest" });
    if (byKeyboard) card?.focus();
  });

  // A region that takes the keyboard's focus comes into sight.
  document.addEventListener("focusin", (event) => {
    const map = mapAt(event);
    if (!map || !event.target.matches(":focus-visible")) return;
    const [frame, box] = [svgOf(map), event.target].map((each) => each.getBoundingClientRect());
    pan(map, frame.x + frame.width / 2 - box.x - box.width / 2, frame.y + frame.height / 2 - box.y - box.height / 2);
  });

  // An order that is sent from a card in one tap is done with it.
  document.addEventListener("submit", (event) => {
    if (event.target.closest(".map-cards .tap")) for (const view of views.values()) view.chosen = null;
  });

  function adopt() {
    for (const map of document.querySelectorAll(".map")) {
      const view = viewOf(map);
      // When the reader's turn comes, a phone may be showing none of the regions that they are told to tap.
      if (isLit(map) && !view.lit && !view.chosen && !fingers.size && frameOf(map).width <= PHONE) views.delete(map.id);
      view.lit = isLit(map);
      show(map);
      choose(map, viewOf(map).chosen);
    }
  }
  addEventListener("beforeprint", () => {
    for (const map of document.querySelectorAll(".map")) svgOf(map).setAttribute("viewBox", map.dataset.whole);
  });
  addEventListener("afterprint", adopt);
  addEventListener("resize", adopt);
  document.addEventListener("vexil:updated", adopt);
  document.addEventListener("DOMContentLoaded", adopt);
})();
