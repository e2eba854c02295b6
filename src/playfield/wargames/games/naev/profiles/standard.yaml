id: standard
game: naev
description: Finish the mission. Getting nearer pays on the way, and damage costs a little.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: damage_penalty, fn: damage_penalty, weight: 0.001, args: {cap: 300}}
  - {id: time_penalty, fn: time_penalty, weight: 0.000001}
