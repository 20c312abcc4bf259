// Moves and scales the map editor's picture. It shows each step at once, and calls `save` with the picture's
// top left and bottom right corners once the steps have paused.
window.vexil.picture = (pixel, redraw, save) => {
  "use strict";
  const PAUSE_MS = 400;
  const STEP_PX = 2;
  const LONG_STEP_PX = 20;
  const STEP_SCALE = 1.01;
  const SIDES = ["x", "y", "width", "height"];
  const image = () => document.getElementById("picture");
  // Where it is shown, until the server has answered.
  let moved = null;
  let timer = null;

  const box = () => moved || SIDES.map((side) => Number(image().getAttribute(side)));
  const cornersOf = ([x, y, width, height]) => [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
  const shifted = ([x, y, ...size], dx, dy) => [x + dx, y + dy, ...size];
  const scaled = ([x, y, width, height], by, [cx, cy]) => [cx + (x - cx) * by, cy + (y - cy) * by, width * by, height * by];

  function show(next) {
    clearTimeout(timer);
    timer = null;
    moved = next;
    redraw();
  }

  function flush() {
    if (timer === null) return;
    clearTimeout(timer);
    timer = null;
    const sent = moved;
    const [topLeft, , bottomRight] = cornersOf(sent);
    save([topLeft, bottomRight], () => moved === sent && (moved = null));
  }

  function step(next) {
    show(next);
    timer = setTimeout(flush, PAUSE_MS);
    return true;
  }

  return {
    box,
    flush,
    corners: () => cornersOf(box()),
    unsaved: () => moved !== null,
    paint: () => moved && SIDES.forEach((side, n) => image()?.setAttribute(side, moved[n])),
    pinch: (by, about) => step(scaled(box(), by, about)),

    // A drag from a corner scales it about the opposite one. From anywhere else, it moves it.
    grab(from, reach) {
      const start = box();
      const corners = cornersOf(start);
      const corner = corners.findIndex(([x, y]) => Math.hypot(x - from[0], y - from[1]) <= reach);
      const fixed = corners[(corner + 2) % 4];
      const span = ([x, y]) => Math.hypot(x - fixed[0], y - fixed[1]);
      return {
        drag: (to) => show(corner < 0 ? shifted(start, to[0] - from[0], to[1] - from[1]) : scaled(start, span(to) / span(from), fixed)),
        drop(meant) {
          if (!moved) return;
          step(meant ? moved : start);
          if (meant) flush();
        },
      };
    },

    key(name, far) {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[name];
      const by = { "+": STEP_SCALE, "=": STEP_SCALE, "-": 1 / STEP_SCALE }[name];
      const [x, y, width, height] = box();
      const length = (far ? LONG_STEP_PX : STEP_PX) * pixel();
      if (way) return step(shifted(box(), way[0] * length, way[1] * length));
      return Boolean(by) && step(scaled(box(), by, [x + width / 2, y + height / 2]));
    },
  };
};
