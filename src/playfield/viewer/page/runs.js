// The list of runs, and one run.
"use strict";

const PAGE_ROWS = 100;
const BINS = 26;

async function runsView() {
  const { runs } = await load("runs");
  runs.sort((a, b) => (b.created ?? "").localeCompare(a.created ?? ""));
  const cells = (run) =>
    run.fault
      ? [run.name, el("span.fault", run.fault)]
      : [
          el("a", { href: `#/${run.id}` }, run.name),
          run.env,
          run.partner ? `${run.player} with ${run.partner}` : run.player,
          `${run.episodes} of ${run.planned}`,
          run.errors,
          el("b", number(run.reward.mean)),
          interval(run.reward.ci95),
          run.created.slice(0, 16).replace("T", " "),
        ];
  const heads = ["Run", "Environment", "Player", "Episodes", "Errors", "Reward", "95% interval", "UTC"];
  return { body: panel("Runs", runs.length ? table(heads, runs.map(cells)) : "There is no run here yet.") };
}

function columnChart(columns, from, to, most = Math.max(...columns.map(([, value]) => value))) {
  const column = ([title, value]) => el("", { title, style: { height: `${(100 * value) / most}%` } });
  return [el(".chart", columns.map(column)), el(".axis", el("span", from), el("span", to))];
}

function histogram(values) {
  if (!values.length) return "No episode has been scored.";
  const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
  const whole = high - low < BINS && values.every(Number.isInteger);
  const width = whole ? 1 : (high - low) / BINS || 1;
  const counts = new Array(whole || high === low ? high - low + 1 : BINS).fill(0);
  for (const value of values) counts[Math.min(counts.length - 1, Math.floor((value - low) / width))]++;
  const columns = counts.map((count, bin) => [`From ${number(low + bin * width)}: ${count}`, count]);
  return columnChart(columns, number(low), number(high));
}

// Each word of the filter is a test such as reward>20, or text that a row must hold.
function matcher(filter, columns) {
  const tests = filter.toLowerCase().replace(/\s*([<>=]+)\s*/g, "$1").split(/\s+/).map((word) => {
    const [, name, sign, text] = word.match(/^(\w+)([<>]=?|=)(.+)$/) ?? [];
    const at = columns.indexOf(name);
    if (at < 0) return (cells) => cells.join(" ").toLowerCase().includes(word);
    return ({ [at]: cell }) =>
      cell !== null &&
      ((sign.includes("<") && cell < +text) ||
        (sign.includes(">") && cell > +text) ||
        (sign.includes("=") && (cell === +text || cell === text)));
  });
  return (cells) => tests.every((test) => test(cells));
}

function episodeList({ id, columns, rows }) {
  const used = [...columns.keys()].filter((at) => rows.some((cells) => cells[at] !== null));
  const [list, count] = [el(".scroll"), el("span.count")];
  let [sorted, matches, by, sign, page] = [rows, rows, 0, 1, 0];
  const filter = el("input", { placeholder: "Filter: reward>20 forfeit", ariaLabel: "Filter" });
  const sift = () => {
    matches = filter.value.trim() ? sorted.filter(matcher(filter.value.trim(), columns)) : sorted;
    show(0);
  };
  const sort = (at) => {
    [by, sign] = [at, at === by ? -sign : -1];
    const key = (cells) => cells[at] ?? -Infinity;
    sorted = [...rows].sort((a, b) => sign * ((key(a) > key(b)) - (key(a) < key(b))));
    sift();
  };
  function show(wanted) {
    page = Math.max(0, Math.min(wanted, Math.ceil(matches.length / PAGE_ROWS) - 1));
    const part = matches.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
    const head = (at) =>
      el("button.plain", { onclick: () => sort(at) }, columns[at], at === by && (sign > 0 ? " ↑" : " ↓"));
    const link = ([example, rollout]) => el("a", { href: `#/${id}/${example}-${rollout}` }, `#${example}`);
    fill(list, table(used.map(head), part.map((cells) => used.map((at) => (at ? cells[at] : link(cells))))));
    const first = page * PAGE_ROWS;
    fill(count, `${first + Math.sign(part.length)} to ${first + part.length} of ${matches.length}`);
  }
  filter.oninput = sift;
  show(0);
  const turn = (label, pages) => el("button", { onclick: () => show(page + pages) }, label);
  return panel("Episodes", el(".tools", filter, count, turn("Previous", -1), turn("Next", 1)), list);
}

function languagePanels({ learning_curve: curve, word_by_signal: counts, ...rest }) {
  if (!counts) return null;
  const points = curve.map(({ episodes, success }) => [`To episode ${episodes}: ${number(success)}`, success]);
  const measures = Object.entries(rest).filter(([, value]) => typeof value === "number");
  return el(
    ".pair",
    panel("Word by signal", heatMap(counts)),
    el(
      "",
      panel("Success, from 0 to 1", columnChart(points, "First episodes", "Last", 1)),
      panel("Language", table(null, measures)),
    ),
  );
}

async function runView(id) {
  const run = await load(`${id}/run`);
  const { summary } = run;
  const at = run.columns.indexOf("reward");
  const rewards = run.rows.map((cells) => cells[at]).filter((reward) => reward !== null);
  const metrics = Object.entries(summary.metrics).map(([name, mean]) => [name, mean, interval(summary.metrics_ci95[name])]);
  const errors = Object.entries(summary.error_messages);
  const settings = { ...run.settings, args: run.arguments, versions: run.versions };
  const body = [
    el(
      ".stats.panel",
      stat("Mean reward", run.reward.mean ?? "none", interval(run.reward.ci95)),
      stat("Episodes", run.episodes, `of ${run.planned}`),
      stat("Errors", run.errors, "in no mean"),
      stat("Tokens", summary.usage.input_tokens + summary.usage.output_tokens),
      stat(run.env, run.player, run.partner && `with ${run.partner}`),
    ),
    errors.length > 0 && panel("Errors", table(null, errors)),
    el(
      ".pair",
      el("", panel("Rewards", histogram(rewards)), panel("Endings", bars(Object.entries(summary.end_reasons)))),
      panel("Metrics", table(["", "Mean", "95% interval"], metrics)),
    ),
    languagePanels(summary.report),
    episodeList(run),
    el("details.panel", el("summary", "Settings"), el("pre", JSON.stringify(settings, null, 2))),
  ];
  return { trail: [run.name], body };
}
