// Each game's picture.
"use strict";

const COLOURS = { R: "red", Y: "yellow", G: "green", W: "white", B: "blue" };
const MOST_HEAT_CELLS = 32;

const card = (name, size = "") =>
  el(`.card.${COLOURS[name?.[0]] ?? "hidden"}.${size}`, { title: name ?? "" }, name ?? "?");

function describeEvent({ seat, move, kind, card: name, touched }) {
  if (kind === "hint") {
    const clue = COLOURS[move[2]] ?? move[2];
    return `Seat ${seat} hints ${clue} to seat ${move[0]}, touching slots ${touched.join(", ")}`;
  }
  return kind === "pass" ? `Seat ${seat} loses a life` : `Seat ${seat} ${kind}s ${name}`;
}

// `viewer` is the seat whose cards are face down. `extras(seat, slot)` adds to a card or a hand.
function hanabiTable(state, viewer, event, extras = () => null) {
  const marked = (seat, slot) =>
    event?.kind === "hint"
      ? seat === +event.move[0] && event.touched.includes(slot)
      : event?.seat === seat && slot === +event.move[1];
  const slotOf = (seat, [colours, ranks], slot) =>
    el(
      `.slot.${marked(seat, slot) ? "marked" : ""}`,
      card(seat === viewer ? null : state.hands[seat][slot]),
      el(".pips", [...colours].map((colour) => el(`i.${COLOURS[colour]}`))),
      el("small", ranks),
      extras(seat, slot),
    );
  const hand = (slots, seat) =>
    el(
      `.hand.${seat === state.seat ? "moving" : ""}`,
      el("b", `Seat ${seat}`),
      slots.map((known, slot) => slotOf(seat, known, slot)),
      extras(seat),
    );
  const fireworks = Object.keys(COLOURS).map((colour, index) => {
    const top = state.fireworks[index];
    return card(colour + (top || ""), top ? "" : "empty");
  });
  const score = state.fireworks.reduce((a, b) => a + b);
  return el(
    ".felt",
    el(
      ".middle",
      el(".cards", fireworks),
      [stat("Score", score), stat("Hints", state.hints), stat("Lives", state.lives)],
      stat("Deck", state.deck),
    ),
    state.knowledge.map(hand),
    el(".cards.discards", el("b", "Discards"), state.discards.map((name) => card(name, "small"))),
  );
}

// `counts` is {word: {signal: times}}.
function heatMap(counts) {
  const entries = Object.entries(counts);
  const words = entries.slice(0, MOST_HEAT_CELLS).map(([word, sent]) => [word, new Map(Object.entries(sent))]);
  // Each word's favourite signal comes first, so that a language shows as a diagonal.
  const ranked = words.map(([, sent]) => [...sent.keys()].sort((a, b) => sent.get(b) - sent.get(a)));
  const signals = [...new Set([...ranked.map((each) => each[0]), ...ranked.flat()])];
  const shown = signals.slice(0, MOST_HEAT_CELLS);
  const line = ([word, sent]) => {
    const total = [...sent.values()].reduce((a, b) => a + b);
    const cell = (signal, times = sent.get(signal) ?? 0) =>
      el("td", {
        title: `${word} as ${signal}: ${times}`,
        style: { background: `rgb(47 111 237 / ${times ? 0.15 + (0.85 * times) / total : 0.04})` },
      });
    return el("tr", el("th", word), shown.map((signal) => cell(signal)));
  };
  const head = el("tr", el("th"), shown.map((signal) => el("th", el("span", signal))));
  const cut = entries.length > words.length || signals.length > shown.length;
  return el(
    ".scroll",
    el("table.heat", el("thead", head), el("tbody", words.map(line))),
    cut && el("small", `Part of ${entries.length} words and ${signals.length} or more signals.`),
  );
}

function lewisRound({ target, candidates, message, received, choice }) {
  const chip = (word) =>
    el(`span.chip.${word !== choice ? "" : word === target ? "right" : "wrong"}`, word);
  return el(
    ".round",
    el("", el("h3", "Target"), el("span.chip", target)),
    el("", el("h3", "Signal"), el("span.chip.signal", received ? `${message} → ${received}` : message)),
    el("", el("h3", "Receiver's pick"), candidates.map(chip)),
  );
}

function argumentsOf(call) {
  try {
    return Object(JSON.parse(call.function.arguments));
  } catch {
    return {};
  }
}

const callText = (call) => `${call.function.name}(${call.function.arguments})`;

// The frame that was seen, with the calls that answered it. `pointer` is where it then lay.
function frameWithInputs(source, [width, height], calls, pointer) {
  const marks = [];
  const mark = (kind) => {
    if (!(pointer?.x < width && pointer.y < height)) return;
    const style = { left: `${(100 * pointer.x) / width}%`, top: `${(100 * pointer.y) / height}%` };
    marks.push(el(`.mark.${kind}`, { style }));
  };
  const keys = calls.map((call) => {
    const { name } = call.function;
    const values = argumentsOf(call);
    if (name === "move_mouse") pointer = values;
    if (name === "move_mouse" || name === "mouse_down") mark(name);
    const held = String(values.key ?? `${values.button ?? "left"} button`);
    const short = {
      wait: `${values.ms ?? 0} ms`,
      move_mouse: `to ${values.x}, ${values.y}`,
      scroll: `wheel ${values.dy ?? 0}`,
    };
    const arrow = name.endsWith("_down") ? "↓" : name.endsWith("_up") ? "↑" : null;
    const text = arrow ? `${arrow} ${held}` : Object.hasOwn(short, name) ? short[name] : name;
    return el(`kbd.${name === "wait" ? "wait" : ""}`, text.slice(0, 40));
  });
  return el(
    ".frame",
    { style: { aspectRatio: width / height } },
    source && el("img", { src: source, alt: "The game's frame" }),
    marks,
    el(".inputs", keys.slice(0, 64)),
  );
}
