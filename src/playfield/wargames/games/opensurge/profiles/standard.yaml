id: standard
game: opensurge
description: Reach the goal. New ground pays on the way, and rings and score a little.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: delta_rings, fn: delta_rings, weight: 0.005, args: {cap: 100}}
  - {id: delta_score, fn: delta_score, weight: 0.0001, args: {cap: 5000}}
  - {id: time_penalty, fn: time_penalty, weight: 0.000003}
