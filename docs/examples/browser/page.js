import load from "./life.mjs";
import { parseRle } from "./rle.js";

const CELL = 3; // pixels a side
const life = await load();
const canvas = document.querySelector("canvas");
const form = document.querySelector("form");
const element = (id) => document.getElementById(id);

let [rows, cols, address, generation, running] = [0, 0, 0, 0, true];

// A view of the module's memory lapses when that grows, so none is kept.
const cells = () => life.HEAPU8.subarray(address, address + rows * cols);

function check(error) {
  if (error) throw new Error(error);
}

// Shows what goes wrong in a handler.
const reporting = (action) => (event) => {
  try {
    element("error").textContent = "";
    action(event);
  } catch (error) {
    element("error").textContent = error.message;
  }
};

// The board only grows, so a smaller window loses no cell.
function fitWindow() {
  const [old, oldRows, oldCols] = [cells().slice(), rows, cols];
  rows = Math.max(rows, Math.ceil(innerHeight / CELL), 1);
  cols = Math.max(cols, Math.ceil(innerWidth / CELL), 1);
  address = life._make_board(rows, cols);
  check(address === 0 && "out of memory");
  for (let row = 0; row < oldRows; ++row) {
    cells().set(old.subarray(row * oldCols, (row + 1) * oldCols), row * cols);
  }
  [canvas.width, canvas.height, canvas.style.width] = [cols, rows, `${cols * CELL}px`];
}

function restart(density) {
  cells().set(cells().map(() => Math.random() < density));
  generation = 0;
}

function step() {
  check(life.ccall("advance", "string", ["boolean"], [form.backend.value === "vector"]));
  ++generation;
}

function paste(text) {
  const pattern = parseRle(text, rows, cols);
  if (pattern.rule) check(life.ccall("set_rule", "string", ["string"], [pattern.rule]));
  const corner = ((rows - pattern.height) >> 1) * cols + ((cols - pattern.width) >> 1);
  const board = cells();
  for (const [x, y] of pattern.cells) board[corner + y * cols + x] = 1;
}

let pen = null; // where the pointer last was
function draw(event) {
  const to = [event.clientX / CELL, event.clientY / CELL];
  const from = event.type === "pointerdown" ? to : pen;
  pen = event.buttons & 1 ? from && to : null;
  if (!pen) return;
  const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1])) || 1;
  for (let i = 0; i <= steps; ++i) {
    const [x, y] = from.map((start, axis) => Math.floor(start + ((to[axis] - start) * i) / steps));
    if (x >= 0 && x < cols && y >= 0 && y < rows) cells()[y * cols + x] = !event.shiftKey;
  }
}

// Each back end in turn, for too short a time to drop a frame.
let turn = 0;
function timeOne() {
  const vector = ++turn % 2;
  const speed = life._speed(vector, 8) / 1e9;
  element(vector ? "vector" : "scalar").value = `${speed.toFixed(1)} Gcell/s`;
}

function frame() {
  if (running && !pen) step();
  const start = life._paint();
  const pixels = new Uint8ClampedArray(life.HEAPU8.buffer, start, 4 * rows * cols);
  canvas.getContext("2d").putImageData(new ImageData(pixels, cols), 0, 0);
  const rule = life.ccall("rule_text", "string");
  element("status").textContent = `${rule} · ${cols} × ${rows} · generation ${generation}`;
  requestAnimationFrame(frame);
}

element("pause").onclick = ({ target }) => {
  running = !running;
  target.textContent = running ? "Pause" : "Run";
};
element("step").onclick = reporting(step);
element("soup").onclick = reporting(() => restart(0.35));
element("clear").onclick = reporting(() => restart(0));
document.onpaste = reporting((event) => paste(event.clipboardData.getData("text")));
canvas.onpointerdown = window.onpointermove = window.onpointerup = draw;
window.onresize = reporting(fitWindow);

fitWindow();
restart(0.35);
setInterval(timeOne, 500);
frame();
