id: standard
game: doom
description: Reach the exit. Getting nearer pays, and fighting and exploring pay a little.
entries:
  - {id: terminal, fn: terminal, weight: 5, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: delta_kills, fn: delta_kills, weight: 0.025, args: {cap: 20}}
  - {id: delta_items, fn: delta_items, weight: 0.01, args: {cap: 25}}
  - {id: delta_secrets, fn: delta_secrets, weight: 0.05, args: {cap: 5}}
  - {id: damage_penalty, fn: damage_penalty, weight: 0.001, args: {cap: 250}}
  - {id: time_penalty, fn: time_penalty, weight: 0.000003}
