id: standard
game: flightgear
description: Finish the lesson. Each of its tasks pays on the way.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: time_penalty, fn: time_penalty, weight: 0.000005}
