id: aggressive_stress_test
game: redalert
description: Destroy as much of the enemy as you can, at almost any cost.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal}
  - {id: progress, fn: progress, weight: 1}
  - {id: delta_units_killed, fn: delta_units_killed, weight: 0.05, args: {cap: 60}}
  - {id: delta_buildings_killed, fn: delta_buildings_killed, weight: 0.05, args: {cap: 20}}
  - {id: delta_buildings_lost, fn: delta_buildings_lost, weight: -0.005, args: {cap: 20}}
