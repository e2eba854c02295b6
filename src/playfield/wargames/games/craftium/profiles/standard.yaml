id: standard
game: craftium
description: Finish the task. Each part of it pays on the way, and the task's own reward a little.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: delta_reward, fn: delta_reward, weight: 0.01, args: {cap: 100}}
  - {id: time_penalty, fn: time_penalty, weight: 0.000005}
