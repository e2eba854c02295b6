id: standard
game: supertux
description: Reach the goal. New ground pays on the way, and coins and secrets a little.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: delta_coins, fn: delta_coins, weight: 0.005, args: {cap: 100}}
  - {id: delta_secrets, fn: delta_secrets, weight: 0.25, args: {cap: 2}}
  - {id: time_penalty, fn: time_penalty, weight: 0.000001}
