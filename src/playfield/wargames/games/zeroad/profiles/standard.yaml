id: standard
game: zeroad
description: Win the mission. Its milestones pay on the way, and gathering, training and fighting a little.
entries:
  - {id: terminal, fn: terminal, weight: 5, when: terminal, args: {defeat_weight: -0.2}}
  - {id: progress, fn: progress, weight: 4}
  - {id: delta_resources, fn: delta_resources, weight: 0.0002, args: {cap: 2000}}
  - {id: delta_population, fn: delta_population, weight: 0.01, args: {cap: 30}}
  - {id: enemy_damage, fn: enemy_damage, weight: 0.0001, args: {cap: 3000}}
