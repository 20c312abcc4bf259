// The map editor's sheet: pans and zooms it, and tells taps and drags of a handle from those.
// `hands` has grab(spot, reach), drag(spot), drop(moved), tap(spot) and redraw(). Its pinch(scale, spot)
// and key(name, shifted) say whether they took the gesture, which otherwise moves the view. While
// countsEachTap() holds, no tap is dropped as the second half of a double one.
window.vexil.sheet = (svg, hands) => {
  "use strict";
  const SLOP = 8;
  const CLOSEST = 30;
  const DOUBLE_TAP_MS = 600;
  const DOUBLE_TAP_PX = 20;
  const numbers = (text) => text.split(" ").map(Number);
  const fingers = new Map();
  let gesture = null;
  let lastTap = null;

  // The length of a screen pixel in the map's units.
  const pixel = () => 1 / svg.getScreenCTM().a;
  function spotAt(x, y) {
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
    return [point.x, point.y];
  }
  function middle() {
    const [x, y, width, height] = numbers(svg.getAttribute("viewBox"));
    return [x + width / 2, y + height / 2];
  }

  // Scales the view about a spot, then shifts it by screen pixels. Its middle stays on the map.
  function look(scale, about = middle(), dx = 0, dy = 0) {
    const [left, top, across, down] = numbers(svg.dataset.frame);
    const width = numbers(svg.getAttribute("viewBox"))[2];
    const wide = Math.min(across * 1.2, Math.max(across / CLOSEST, width * scale));
    const high = (wide * down) / across;
    const [x, y] = middle().map((at, axis) => about[axis] + ((at - about[axis]) * wide) / width - [dx, dy][axis] * pixel());
    const within = (at, least, room) => Math.min(least + room, Math.max(least, at));
    svg.setAttribute("viewBox", [within(x, left, across) - wide / 2, within(y, top, down) - high / 2, wide, high].join(" "));
    hands.redraw();
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    svg.setPointerCapture(event.pointerId);
    const at = [event.clientX, event.clientY];
    fingers.set(event.pointerId, at);
    if (fingers.size > 1) {
      if (gesture?.holding) hands.drop(false);
      gesture = { moved: true };
    } else gesture = { at, holding: hands.grab(spotAt(...at), (event.pointerType === "mouse" ? 10 : 20) * pixel()) };
  });

  svg.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    const at = [event.clientX, event.clientY];
    if (!last || (!gesture.moved && Math.hypot(at[0] - last[0], at[1] - last[1]) < SLOP)) return;
    gesture.moved = true;
    fingers.set(event.pointerId, at);
    if (gesture.holding) return hands.drag(spotAt(...at));
    const other = [...fingers.values()].find((each) => each !== at);
    const span = (from) => Math.hypot(from[0] - other[0], from[1] - other[1]) || 1;
    if (!other) look(1, middle(), at[0] - last[0], at[1] - last[1]);
    else if (!hands.pinch(span(at) / span(last), spotAt(...other))) {
      const between = spotAt((at[0] + other[0]) / 2, (at[1] + other[1]) / 2);
      look(span(last) / span(at), between, (at[0] - last[0]) / 2, (at[1] - last[1]) / 2);
    }
  });

  // The second half of a double tap would add a second region, or let go of the one just taken.
  function tap(spot, time) {
    const near = lastTap && Math.hypot(spot[0] - lastTap.spot[0], spot[1] - lastTap.spot[1]) < DOUBLE_TAP_PX * pixel();
    if (near && time - lastTap.time < DOUBLE_TAP_MS && !hands.countsEachTap()) return;
    lastTap = { spot, time };
    hands.tap(spot);
  }

  function lift(event) {
    if (!fingers.delete(event.pointerId) || fingers.size) return;
    const meant = event.type === "pointerup";
    if (gesture.holding) hands.drop(meant && gesture.moved);
    if (meant && !gesture.moved) tap(spotAt(...gesture.at), event.timeStamp);
  }
  svg.addEventListener("pointerup", lift);
  svg.addEventListener("pointercancel", lift);

  // Or a quick drag counts as a fling, and the browser spends the next tap on stopping it.
  svg.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });

  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    look(event.deltaY > 0 ? 1.15 : 1 / 1.15, spotAt(event.clientX, event.clientY));
  }, { passive: false });

  svg.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (hands.key(event.key, event.shiftKey)) return event.preventDefault();
    if (step) {
      look(1, middle(), step[0] * 15, step[1] * 15);
      lastTap = null;
    } else if (event.key === "Enter") tap(middle(), event.timeStamp);
    else return;
    event.preventDefault();
  });

  addEventListener("resize", hands.redraw);
  return { pixel, look, middle };
};
