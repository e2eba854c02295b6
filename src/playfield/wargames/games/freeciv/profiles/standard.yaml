id: standard
game: freeciv
description: Win the mission. Its milestones pay on the way, and growth and exploring a little.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: delta_city_count, fn: delta_city_count, weight: 0.05, args: {cap: 10}}
  - {id: delta_unit_count, fn: delta_unit_count, weight: 0.01, args: {cap: 10}}
  - {id: delta_known_tiles, fn: delta_known_tiles, weight: 0.0008, args: {cap: 500}}
