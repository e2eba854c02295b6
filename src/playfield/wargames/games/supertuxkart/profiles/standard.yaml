id: standard
game: supertuxkart
description: Come first. Distance along the track pays on the way, and places gained a little.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: rank_gain, fn: rank_gain, weight: 0.1, args: {cap: 8}}
  - {id: off_road_penalty, fn: off_road_penalty, weight: 0.01, args: {cap: 30}}
