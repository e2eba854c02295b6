id: standard
game: redalert
description: Win. Objectives and fighting pay on the way, and a lost building costs a little.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: delta_units_killed, fn: delta_units_killed, weight: 0.02, args: {cap: 50}}
  - {id: delta_buildings_lost, fn: delta_buildings_lost, weight: -0.03, args: {cap: 15}}
  - {id: time_penalty, fn: time_penalty, weight: 0.0000025}
