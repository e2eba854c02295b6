// What every view is made from. Text only ever enters the page as a text node.
"use strict";

function fill(node, ...children) {
  node.replaceChildren(...children.flat(9).filter((child) => child || child === 0));
  return node;
}

// el("a.big", {href}, children...)
function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) {
    const { style, ...properties } = children.shift();
    Object.assign(node, properties);
    Object.assign(node.style, style);
  }
  return fill(node, children);
}

function number(value) {
  if (typeof value !== "number") return value ?? "";
  return Number.isInteger(value) ? String(value) : String(Number(value.toPrecision(4)));
}

const interval = (ci95) => (ci95 ? `${number(ci95[0])} to ${number(ci95[1])}` : "");
const panel = (title, ...children) => el("section.panel", el("h2", title), children);
const stat = (label, value, small) =>
  el(".stat", el("span", label), el("strong", number(value)), small && el("small", small));
const row = (cells, tag = "td") => el("tr", cells.map((cell) => el(tag, number(cell))));
const table = (heads, rows) =>
  el("table", heads && el("thead", row(heads, "th")), el("tbody", rows.map((each) => row(each))));

async function request(url, options) {
  const reply = await fetch(url, options);
  const body = await reply.json();
  if (!reply.ok) throw new Error(body.error);
  return body;
}

const awaited = {};
const receive = (name, data) => awaited[name](data);

function load(name) {
  if (!("static" in document.body.dataset)) return request(`data/${name}.json`);
  return new Promise((resolve, reject) => {
    awaited[name] = resolve;
    const onerror = () => reject(new Error("There is no such run or episode."));
    document.head.append(el("script", { src: `data/${name}.js`, onerror }));
  });
}

function bars(entries) {
  const most = Math.max(...entries.map(([, value]) => Math.abs(value))) || 1;
  const bar = (value) =>
    el(`.bar.${value < 0 ? "loss" : ""}`, { style: { width: `${(100 * Math.abs(value)) / most}%` } });
  return el(".bars", table(null, entries.map(([name, value]) => [name, value, bar(value)])));
}
