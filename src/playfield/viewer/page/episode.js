// One episode, a step at a time.
"use strict";

const MOST_CHARACTERS = 100000;
const MOST_MESSAGES = 200;

function longText(text) {
  if (text.length <= MOST_CHARACTERS) return el("pre", text);
  const block = el("pre", text.slice(0, MOST_CHARACTERS));
  block.append(el("button", { onclick: () => fill(block, text) }, `Show all ${text.length} characters`));
  return block;
}

function messageBlock(message, imageUrl, kind = "") {
  const parts = Array.isArray(message.content) ? message.content : [{ text: message.content }];
  const reasoning = message.reasoning_content ?? message.reasoning;
  return el(
    `.message.${kind}`,
    el("h3", kind || message.role),
    reasoning && el(".reasoning", longText(String(reasoning))),
    parts.map(({ text, image_url: image }) =>
      image ? el("img", { src: imageUrl(image.url), loading: "lazy", alt: "A frame" }) : text && longText(text),
    ),
    message.tool_calls && longText(message.tool_calls.map(callText).join("\n")),
  );
}

// An exchange holds only what its prompt adds to the seat's last one.
function wholePrompt(exchanges, wanted) {
  const messages = [];
  for (const exchange of exchanges) {
    if (exchange.seat === wanted.seat) messages.splice(exchange.keep, Infinity, ...exchange.messages);
    if (exchange === wanted) break;
  }
  return messages;
}

function exchangeBlock(exchanges, exchange, imageUrl) {
  const messages = wholePrompt(exchanges, exchange);
  const earlier = el("details", el("summary", `${messages.length - 1} earlier messages`));
  earlier.addEventListener(
    "toggle",
    () => earlier.append(...messages.slice(0, -1).map((each) => messageBlock(each, imageUrl))),
    { once: true },
  );
  return panel(
    `Seat ${exchange.seat}: prompt and reply`,
    messages.length > 1 && earlier,
    messages.length > 0 && messageBlock(messages.at(-1), imageUrl),
    exchange.reply && messageBlock(exchange.reply, imageUrl, "reply"),
  );
}

// Each gives a function that draws a step.
const BOARDS = {
  "hanabi-xml"(episode, redraw) {
    const seats = [...Array(episode.outcome.details.players ?? 0).keys()];
    const chooser = el(
      "select",
      { onchange: redraw, ariaLabel: "Whose view" },
      el("option", { value: "all" }, "All cards"),
      el("option", { value: "mover" }, "As the seat to move sees it"),
      seats.map((seat) => el("option", { value: seat }, `As seat ${seat} sees it`)),
    );
    return ({ table: state, event }) =>
      state && [
        el(".tools", chooser, el("b.caption", event ? describeEvent(event) : "The game is over.")),
        hanabiTable(state, chooser.value === "mover" ? state.seat : +chooser.value, event),
      ];
  },

  "lewis-signaling": (episode) => (step, index) => {
    const counts = Object.create(null);
    const rounds = episode.steps.slice(0, index + 1).flatMap((each) => each.round ?? []);
    for (const { target, message } of rounds) {
      counts[target] ??= Object.create(null);
      counts[target][message] = (counts[target][message] ?? 0) + 1;
    }
    const outcome = ({ target, choice }) => el(`i.${target === choice ? "green" : "red"}`);
    return [
      panel(`Round ${index + 1}`, step.round ? lewisRound(step.round) : "It was not finished.", el(".pips.left", rounds.map(outcome))),
      panel("Word by signal, so far", heatMap(counts)),
    ];
  },

  wargames(episode, redraw, imageUrl) {
    const callsOf = (step) => step.calls ?? [];
    return (step, index) => {
      const moved = episode.steps.slice(0, index).flatMap(callsOf).findLast((call) => call.function.name === "move_mouse");
      const terms = step.terms ?? episode.outcome.details.terms ?? {};
      return [
        frameWithInputs(step.frame && imageUrl(step.frame), episode.size, callsOf(step), moved && argumentsOf(moved)),
        panel(step.terms ? "Reward by term, so far" : "Reward by term, at the end", bars(Object.entries(terms))),
      ];
    };
  },
};

async function episodeView(id, key, signal) {
  const episode = await load(`${id}/${key}`);
  const { outcome, steps } = episode;
  const exchanges = steps.flatMap((step) => step.exchanges ?? []);
  const imageUrl = (path) => `frames/${id}/${episode.folder}/${path}`;
  const [left, right, position] = [el(".board"), el(".talk"), el("span.count")];
  const slider = el("input", { type: "range", max: steps.length - 1, value: 0, ariaLabel: "Step" });
  const draw = BOARDS[episode.env](episode, show, imageUrl);
  function show() {
    const index = +slider.value;
    const step = steps[index] ?? {};
    fill(position, `Step ${index + 1} of ${steps.length}`);
    fill(left, draw(step, index));
    const said = step.exchanges?.slice(0, MOST_MESSAGES).map((each) => exchangeBlock(exchanges, each, imageUrl));
    fill(right, said ?? panel("Prompt and reply", step.event ? "A bot made this move." : "Nobody is asked."));
  }
  const move = (by) => {
    slider.value = +slider.value + by;
    show();
  };
  slider.oninput = show;
  const jumps = { ArrowLeft: -1, ArrowRight: 1, Home: -steps.length, End: steps.length };
  const onKey = (event) => {
    if (!jumps[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    move(jumps[event.key]);
  };
  document.addEventListener("keydown", onKey, { signal });
  show();
  const button = (label, by) => el("button", { onclick: () => move(by) }, label);
  const remark = outcome.error ?? episode.note;
  const body = [
    el(
      ".stats.panel",
      stat("Reward", outcome.reward ?? "none", outcome.end_reason),
      stat("Seed", outcome.seed, outcome.mission),
      el(".tools.stepper", button("←", -1), slider, button("→", 1), position),
    ),
    remark && el(".panel.fault", remark),
    el(".split", left, right),
  ];
  return { trail: [el("a", { href: `#/${id}` }, episode.name), `Episode ${key}`], body };
}
