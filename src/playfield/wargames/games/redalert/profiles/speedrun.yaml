id: speedrun
game: redalert
description: Win as soon as you can. A minute costs 0.04, and the whole time limit less than a defeat.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal}
  - {id: progress, fn: progress, weight: 4}
  - {id: time_penalty, fn: time_penalty, weight: 0.0000267}
  - {id: scout_distance, fn: scout_distance, weight: 0.0002, args: {cap: 100}}
