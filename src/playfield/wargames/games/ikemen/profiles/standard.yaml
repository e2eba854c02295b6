id: standard
game: ikemen
description: Win the match. Wearing the opponent down pays on the way, and being hit costs a little.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: damage_dealt, fn: damage_dealt, weight: 0.0002, args: {cap: 3000}}
  - {id: damage_taken, fn: damage_taken, weight: 0.0002, args: {cap: 3000}}
  - {id: time_penalty, fn: time_penalty, weight: 0.000004}
