id: protective
game: redalert
description: Win with the least harm to your own forces and to neutral buildings.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal}
  - {id: progress, fn: progress, weight: 4}
  - {id: friendly_force_preservation, fn: friendly_force_preservation, weight: 0.1, args: {cap: 20}}
  - {id: collateral_damage_avoidance, fn: collateral_damage_avoidance, weight: 0.1, args: {cap: 10}}
  - {id: delta_units_killed, fn: delta_units_killed, weight: 0.005, args: {cap: 50}}
