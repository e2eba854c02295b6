// A person's turn.
"use strict";

const STEP_MS = 100;
const MOST_INPUTS = 60;
const PUNCTUATION = {
  BracketLeft: "[", BracketRight: "]", Minus: "-", Equal: "=", Semicolon: ";", Quote: "'",
  Comma: ",", Period: ".", Slash: "/", Backquote: "`", Backslash: "\\",
};

function hanabiTurn(screen, send) {
  const offer = (move, label) =>
    screen.moves.includes(move) && el("button", { onclick: () => send(`<action>${move}</action>`) }, label);
  const { seat: mine } = screen.table;
  const extras = (seat, slot) => {
    if (seat === mine) return slot >= 0 && [offer(`P${slot}`, "Play"), offer(`D${slot}`, "Discard")];
    return slot === undefined && el(".hints", [..."RYGWB12345"].map((clue) => offer(`${seat}H${clue}`, COLOURS[clue] ?? clue)));
  };
  const log = screen.events.map((event) => el("li", describeEvent(event))).reverse();
  return el(
    ".split",
    hanabiTable(screen.table, mine, null, extras),
    el("", panel(`You are seat ${mine}`, el("ol.log", { reversed: true }, log)), rulesPanel(screen)),
  );
}

function lewisTurn(screen, send) {
  const { signals, candidates, message_length: length = 1 } = screen.view;
  const [chosen, draft] = [[], el("p")];
  const choose = (word) => {
    chosen.push(word);
    fill(draft, chosen.join(" "));
    if (chosen.length === length) send(`<answer>${chosen.join(" ")}</answer>`);
  };
  const buttons = (signals ?? candidates).map((word) => el("button", { onclick: () => choose(word) }, word));
  const title = signals ? "Send a signal for the target" : "Pick the target";
  return el(".split", panel(title, el("pre", screen.message), el(".hints", buttons), draft), rulesPanel(screen));
}

const rulesPanel = (screen) => panel("What a model is told", el("pre", screen.rules));

// Turns keys and mouse into the seven tools' calls, a step every STEP_MS while the frame has focus.
function wargamesStage(first, send, signal) {
  const [image, status] = [el("img", { alt: "The game's frame", draggable: false }), el("pre")];
  const stage = el(".frame.live", { tabIndex: 0 }, image, el(".cover", "Click to play. Click outside to pause."));
  let [calls, sentAt, busy, pressedAt] = [[], 0, false, false];
  const down = new Set();
  const add = (name, values) => {
    if (name === "move_mouse" && calls.at(-1)?.[0] === name) calls.pop();
    calls.push([name, values]);
  };
  const hold = (device, argument, name, isDown) => {
    const label = JSON.stringify([device, argument, name]);
    if (down.has(label) === isDown) return;
    down[isDown ? "add" : "delete"](label);
    add(`${device}_${isDown ? "down" : "up"}`, { [argument]: name });
  };
  stage.onkeydown = stage.onkeyup = (event) => {
    const key = PUNCTUATION[event.code] ??
      event.code.replace(/^(?:Key|Digit)(.)$/, (_, c) => c.toLowerCase()).replace(/^(Control|Shift|Alt|Meta).+/, "$1");
    if (!first.keys.includes(key)) return;
    event.preventDefault();
    hold("key", "key", key, event.type === "keydown");
  };
  const point = (event) => {
    const box = image.getBoundingClientRect();
    const scaled = (offset, shown, size) => Math.max(0, Math.min(size - 1, Math.floor((offset * size) / shown)));
    const x = scaled(event.clientX - box.left, box.width, image.naturalWidth);
    const y = scaled(event.clientY - box.top, box.height, image.naturalHeight);
    if (first.pointer) add("move_mouse", { x, y });
  };
  const playing = () => document.activeElement === stage && document.hasFocus();
  // The pointer goes only where it clicks or drags, since some games turn to wherever it moves.
  stage.onmousedown = stage.onmouseup = (event) => {
    const button = ["left", "middle", "right"][event.button];
    if (!playing() || !first.buttons.includes(button)) return;
    const [isDown, place] = [event.type === "mousedown", [event.clientX, event.clientY].join()];
    if (isDown || (pressedAt && pressedAt !== place)) point(event);
    pressedAt = isDown && place;
    hold("mouse", "button", button, isDown);
  };
  stage.oncontextmenu = (event) => event.preventDefault();
  stage.onwheel = (event) => {
    if (!playing() || !first.wheel) return;
    event.preventDefault();
    add("scroll", { dx: Math.sign(event.deltaX), dy: -Math.sign(event.deltaY) });
  };
  stage.onblur = () => [...down].forEach((label) => hold(...JSON.parse(label), false));
  const timer = setInterval(() => {
    if (busy || !playing() || performance.now() - sentAt < STEP_MS) return;
    const step = calls.splice(0, MOST_INPUTS);
    step.push(["wait", { ms: Math.max(0, Math.round(STEP_MS - step.length * first.tick_ms)) }]);
    [busy, sentAt] = [true, performance.now()];
    const call = ([name, values], at) =>
      ({ id: `call_${at}`, type: "function", function: { name, arguments: JSON.stringify(values) } });
    send({ role: "assistant", content: "", tool_calls: step.map(call) });
  }, 4);
  signal.addEventListener("abort", () => clearInterval(timer));
  // What was down when the page was last closed.
  for (const name of first.held) {
    const [button] = name.match(/^\w+(?= button$)/) ?? [];
    button ? add("mouse_up", { button }) : add("key_up", { key: name });
  }
  return {
    node: el(".split", stage, el("", panel("Status", status), rulesPanel(first))),
    update({ message }) {
      image.src = message.at(-1).image_url.url;
      fill(status, message.slice(0, -1).map((part) => part.text).join("\n"));
      busy = false;
    },
  };
}

async function playView(signal) {
  const body = el(".play");
  let [screen, stage, stopStage] = [await request("play/screen")];
  async function send(reply) {
    body.ariaBusy = !stage;
    const post = { method: "POST", body: JSON.stringify({ number: screen.number, reply }) };
    try {
      screen = await request("play/reply", post);
      show();
    } catch {
      fill(body, el(".panel.fault", "Playfield has stopped. The episodes that ended are saved."));
    }
    body.ariaBusy = false;
  }
  function show() {
    const { result, over, env } = screen;
    if (result || over) {
      stopStage?.abort();
      stage = null;
      fill(body, el(
        ".stats.panel",
        over ? stat("Every example has been played", "Done") : stat("Reward", result.reward ?? "none", result.error ?? result.end_reason),
        el(".tools", result && el("button", { onclick: () => send("") }, "Play the next"), el("a", { href: "#/" }, "Look at the run")),
      ));
    } else if (env === "wargames") {
      if (!stage) {
        stopStage = new AbortController();
        stage = wargamesStage(screen, send, AbortSignal.any([signal, stopStage.signal]));
        fill(body, stage.node);
      }
      stage.update(screen);
    } else {
      fill(body, (env === "hanabi-xml" ? hanabiTurn : lewisTurn)(screen, send));
    }
  }
  show();
  return { trail: [`Playing ${screen.env}`], body };
}
