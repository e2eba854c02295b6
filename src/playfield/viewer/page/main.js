// Chooses the view by the address: #/, #/play, #/<run> or #/<run>/<episode>.
"use strict";

let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [run, episode] = location.hash.slice(2).split("/");
  const view = !run ? runsView() : run === "play" ? playView(signal) : episode ? episodeView(run, episode, signal) : runView(run);
  const { trail = [], body } = await view.catch((error) => ({ body: el(".panel.fault", error.message) }));
  if (signal.aborted) return;
  fill(document.getElementById("trail"), trail.map((part) => el("span", part)));
  fill(document.getElementById("main"), body);
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
route();
