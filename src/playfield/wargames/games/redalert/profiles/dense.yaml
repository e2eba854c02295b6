id: dense
game: redalert
description: As standard, and pays often, for harvesting, scouting and every kill.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: delta_units_killed, fn: delta_units_killed, weight: 0.02, args: {cap: 30}}
  - {id: delta_buildings_killed, fn: delta_buildings_killed, weight: 0.03, args: {cap: 10}}
  - {id: delta_buildings_lost, fn: delta_buildings_lost, weight: -0.03, args: {cap: 15}}
  - {id: delta_cash, fn: delta_cash, weight: 0.00005, args: {cap: 10000}}
  - {id: scout_distance, fn: scout_distance, weight: 0.005, args: {cap: 100}}
  - {id: time_penalty, fn: time_penalty, weight: 0.0000025}
