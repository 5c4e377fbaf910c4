// A table seen from above, in the game's own units, with pan, zoom and dragging by pointer or keyboard.

import { classes, createContext, html, useContext, useLayoutEffect, useRef, useState } from "../base/preact.js";
import { missedItsMark } from "../base/taps.js";
import { t } from "../base/words.js";
import { Button } from "./controls.js";

const BoardContext = createContext(null);
// In pixels: a piece is gripped from this far, and a tap this near its centre is always for it.
const GRIP = 14;
const DEAD_ON = 4;
const ZOOMS = [0.5, 20];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const WHOLE = { zoom: 1, x: 0, y: 0 };

/** Inside a Board: `pixel`, the size of a screen pixel in the board's units. */
export const useBoard = () => useContext(BoardContext);

const onScreen = (event) => [event.clientX, event.clientY];
const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
const middle = ([ax, ay], [bx, by]) => [(ax + bx) / 2, (ay + by) / 2];

/** Whether a pointer has gone too far from `start` to be tapping. A finger wobbles more than a mouse. */
const strayed = (start, event) => distance(start, onScreen(event)) >= (event.pointerType === "touch" ? 10 : 6);

function fromGrip(grip, point) {
  const { left, top, right, bottom } = grip.getBoundingClientRect();
  return distance(middle([left, top], [right, bottom]), point);
}

/** The piece that a pointer is `on`, or else the nearest whose grip it is in. */
function pieceAt(point) {
  const parts = document.elementsFromPoint(...point).filter((each) => each.closest(".piece"));
  const drawn = parts.find((each) => !each.matches(".grip"));
  const part = drawn ?? parts.sort((a, b) => fromGrip(a, point) - fromGrip(b, point))[0];
  const on = part && (drawn || part.closest(".handle") || fromGrip(part, point) < DEAD_ON);
  return { piece: part?.closest(".piece"), on: Boolean(on) };
}

// Without this, a touch is followed by a click on whatever it has opened under the finger.
function withoutClick(event) {
  event.preventDefault();
  if (!event.currentTarget.contains(document.activeElement)) document.activeElement.blur();
}

function useSize(element) {
  const [size, setSize] = useState([300, 300]);
  useLayoutEffect(() => {
    const measure = () =>
      element.current?.clientWidth && setSize([element.current.clientWidth, element.current.clientHeight]);
    const observer = new ResizeObserver(measure);
    observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}

/** What part of the board is on show, and how to move it. */
function useCamera(frame, [left, bottom, width, height], down) {
  const [across, tall] = useSize(frame);
  const [view, setView] = useState(WHOLE);
  const fitted = 1.04 * Math.max(width / across, height / tall);
  const pixel = fitted / view.zoom;
  const [x, y] = [left + width / 2 + view.x, bottom + height / 2 + view.y];
  const fromCentre = ([screenX, screenY]) => {
    const rect = frame.current.getBoundingClientRect();
    return [screenX - rect.left - rect.width / 2, (screenY - rect.top - rect.height / 2) * down];
  };
  return {
    pixel,
    down,
    viewBox: [x - (across * pixel) / 2, y * down - (tall * pixel) / 2, across * pixel, tall * pixel].join(" "),
    centre: [x, y],
    toBoard: (point) => fromCentre(point).map((offset, axis) => [x, y][axis] + offset * pixel),
    reset: () => setView(WHOLE),
    /** Zooms by `factor`, and brings what was under the screen point `from` to `to`. */
    move(factor, from, to = from) {
      const [before, after] = from ? [fromCentre(from), fromCentre(to)] : Array(2).fill([0, 0]);
      setView((last) => {
        const zoom = Math.min(ZOOMS[1], Math.max(ZOOMS[0], last.zoom * factor));
        const shift = (axis) => fitted * (before[axis] / last.zoom - after[axis] / zoom);
        return { zoom, x: last.x + shift(0), y: last.y + shift(1) };
      });
    },
  };
}

/** One pointer taps, and pans or draws; two pan and zoom. */
function useGestures(camera, { onTap, onDraw, onHover }) {
  const { current: touch } = useRef({ pointers: new Map() });
  const onPointerDown = (event) => {
    if (event.button > 1) return;
    if (event.isPrimary) touch.pointers.clear();
    touch.pointers.set(event.pointerId, onScreen(event));
    const alone = touch.pointers.size === 1;
    if (touch.stroke && touch.moved && !alone) onDraw?.([], true);
    touch.start = onScreen(event);
    touch.moved = !alone;
    touch.stroke = alone && onDraw && event.button === 0 ? [camera.toBoard(touch.start)] : null;
  };
  const onPointerMove = (event) => {
    const [last, now] = [touch.pointers.get(event.pointerId), onScreen(event)];
    if (!last || !event.buttons) return onHover?.(camera.toBoard(now));
    if (!touch.moved && !strayed(touch.start, event)) return undefined;
    touch.moved = true;
    event.currentTarget.setPointerCapture(event.pointerId);
    touch.pointers.set(event.pointerId, now);
    const other = [...touch.pointers.values()].find((point) => point !== now);
    if (other) {
      return camera.move(distance(other, now) / (distance(other, last) || 1), middle(other, last), middle(other, now));
    }
    if (!touch.stroke) return camera.move(1, last, now);
    touch.stroke = [...touch.stroke, camera.toBoard(now)];
    return onDraw?.(touch.stroke, false);
  };
  const lift = (event) => {
    if (!touch.pointers.delete(event.pointerId)) return;
    const lifted = event.type === "pointerup";
    if (lifted && !touch.moved && !missedItsMark()) onTap?.(camera.toBoard(onScreen(event)));
    if (touch.moved && touch.stroke) onDraw?.(lifted ? touch.stroke : [], true);
    touch.stroke = null;
  };
  return { onPointerDown, onPointerMove, onPointerUp: lift, onPointerCancel: lift };
}

function Grid({ box: [left, bottom, width, height], size }) {
  const lines = (from, length) =>
    Array.from(
      { length: Math.min(400, Math.floor(length / size) + 1) },
      (_, at) => (Math.ceil(from / size) + at) * size,
    ).filter((at) => at <= from + length);
  const d = [
    ...lines(left, width).map((x) => `M${x} ${bottom}v${height}`),
    ...lines(bottom, height).map((y) => `M${left} ${y}h${width}`),
  ];
  return html`<path class="grid" d=${d.join("")} />`;
}

/**
 * `box` is `[x, y, width, height]`, with y upwards unless `yDown`. `onTap` and `onHover` get a point.
 * With `onDraw`, one pointer draws instead of panning: it gets the stroke's points so far, and whether it has ended.
 * On the keyboard, arrows pan, + and - zoom, 0 shows it all, and Enter taps the centre.
 */
export function Board({ label, box, yDown, grid, onTap, onDraw, onHover, tools, children }) {
  const frame = useRef(null);
  const camera = useCamera(frame, box, yDown ? 1 : -1);
  const gestures = useGestures(camera, { onTap, onDraw, onHover });
  const onWheel = (event) => {
    // The page still scrolls past a board that the player has not touched.
    if (!event.ctrlKey && !frame.current.contains(document.activeElement)) return;
    event.preventDefault();
    camera.move(event.deltaY < 0 ? 1.15 : 1 / 1.15, onScreen(event));
  };
  const onKeyDown = (event) => {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey) return;
    const reach = event.shiftKey ? 60 : 12;
    const keys = {
      "+": () => camera.move(1.4),
      "-": () => camera.move(1 / 1.4),
      0: camera.reset,
      Enter: () => onTap?.(camera.centre),
    };
    if (ARROWS[event.key])
      camera.move(
        1,
        ARROWS[event.key].map((axis) => axis * reach),
        [0, 0],
      );
    else if (keys[event.key]) keys[event.key]();
    else return;
    event.preventDefault();
  };
  const [x, y, width, height] = box;
  const arm = 10 * camera.pixel;
  return html`<div class="board">
    <div class="surface" ref=${frame} style=${{ aspectRatio: String(Math.min(1.8, Math.max(0.9, width / height))) }}>
      <svg viewBox=${camera.viewBox} role="application" aria-label=${label} aria-description=${t("web.board.keys")}
        tabindex="0" class=${classes(onDraw && "drawing")} onWheel=${onWheel} onKeyDown=${onKeyDown}
        onTouchStart=${withoutClick} ...${gestures}>
        <g class="world" transform=${`scale(1 ${camera.down})`}>
          <rect class="ground" x=${x} y=${y} width=${width} height=${height} />
          ${grid && html`<${Grid} box=${box} size=${grid} />`}
          <${BoardContext.Provider} value=${{ ...camera, tapGround: onTap, drawing: Boolean(onDraw) }}>${children}<//>
          <path class="crosshair" d=${`M${camera.centre}m${-arm} 0h${2 * arm}m${-arm} ${-arm}v${2 * arm}`} />
        </g>
      </svg>
    </div>
    <div class="row spread">
      <div class="row">${tools}</div>
      <div class="row zoom">
        <${Button} kind="quiet" icon="minus" label=${t("web.board.out")} onClick=${() => camera.move(1 / 1.4)} />
        <${Button} kind="quiet" icon="fit" label=${t("web.board.fit")} onClick=${camera.reset} />
        <${Button} kind="quiet" icon="plus" label=${t("web.board.in")} onClick=${() => camera.move(1.4)} />
      </div>
    </div>
  </div>`;
}

/**
 * Something on a Board that can be tapped, and dragged if it has `onMove` or `onDrop`; these get its new `at`.
 * Its children are drawn in the board's coordinates. Arrow keys move it by `step`, or five times that with Shift.
 */
export function Draggable({ at, label, step = 1, selected, onMove, onDrop, onTap, class: extra, children }) {
  const { toBoard, pixel, down, tapGround, drawing } = useBoard();
  const drag = useRef(null);
  const nudged = useRef(null);
  const movable = onMove || onDrop;
  const onPointerDown = (event) => {
    if (event.button || !event.isPrimary) return;
    const start = onScreen(event);
    const { piece = event.currentTarget, on } = pieceAt(start);
    if (drawing && !on) return;
    event.stopPropagation();
    if (piece !== event.currentTarget) {
      piece.dispatchEvent(new PointerEvent(event.type, event));
      return;
    }
    piece.setPointerCapture(event.pointerId);
    // Once a piece is picked, a tap beside any piece says where it is to go.
    const ground = tapGround && !on && (!onTap || piece.closest(".world").querySelector(".piece.selected"));
    drag.current = { start, ground, grip: toBoard(start).map((value, axis) => value - at[axis]) };
  };
  const onPointerMove = (event) => {
    const held = drag.current;
    if (!held || (!held.to && !strayed(held.start, event))) return;
    held.to = toBoard(onScreen(event)).map((value, axis) => value - held.grip[axis]);
    onMove?.(held.to);
  };
  const lift = (event) => {
    const held = drag.current;
    drag.current = null;
    if (held?.to) return onDrop?.(held.to);
    if (!held || event.type !== "pointerup" || missedItsMark()) return undefined;
    return held.ground ? tapGround(toBoard(held.start)) : onTap?.();
  };
  const onKeyDown = (event) => {
    const arrow = movable && ARROWS[event.key];
    if (arrow) {
      const [x, y] = nudged.current ?? at;
      const reach = step * (event.shiftKey ? 5 : 1);
      nudged.current = [x + arrow[0] * reach, y + arrow[1] * down * reach];
      onMove?.(nudged.current);
    } else if (event.key === "Enter" || event.key === " ") onTap?.();
    else return;
    event.preventDefault();
  };
  const settle = () => {
    if (nudged.current) onDrop?.(nudged.current);
    nudged.current = null;
  };
  return html`<g class=${classes("piece", movable && "movable", selected && "selected", extra)} tabindex="0"
    role="button" aria-label=${label} aria-pressed=${selected} onKeyDown=${onKeyDown} onKeyUp=${settle} onBlur=${settle}
    onPointerDown=${onPointerDown} onPointerMove=${onPointerMove} onPointerUp=${lift} onPointerCancel=${lift}>
    <circle class="grip" cx=${at[0]} cy=${at[1]} r=${GRIP * pixel} />${children}
  </g>`;
}

/** Upright text on a Board, `size` pixels tall at any zoom, and `below` pixels under `at`. */
export function Label({ at: [x, y], size = 13, below = 0, class: extra, children }) {
  const { pixel, down } = useBoard();
  return html`<text class=${classes("board-label", extra)} y=${below} font-size=${size}
    transform=${`translate(${x} ${y}) scale(${pixel} ${pixel * down})`}>${children}</text>`;
}
