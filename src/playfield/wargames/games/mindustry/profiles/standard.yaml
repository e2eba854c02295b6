id: standard
game: mindustry
description: Hold the core. Each wave that is wiped out pays on the way, and a factory a little.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: delta_items, fn: delta_items, weight: 0.0002, args: {cap: 2500}}
  - {id: delta_buildings, fn: delta_buildings, weight: 0.002, args: {cap: 100}}
  - {id: core_health, fn: core_health, weight: 0.0002, args: {cap: 1100}}
  - {id: time_penalty, fn: time_penalty, weight: 0.0000004}
