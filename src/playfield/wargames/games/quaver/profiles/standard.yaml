id: standard
game: quaver
description: Finish the chart. Exact hits pay, and presses at nothing cost.
entries:
  - {id: terminal, fn: terminal, weight: 5, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: delta_score, fn: delta_score, weight: 0.000001, args: {cap: 1000000}}
  - {id: ghost_penalty, fn: ghost_penalty, weight: 0.01, args: {cap: 400}}
