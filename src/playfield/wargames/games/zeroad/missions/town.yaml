id: zeroad.short.town
base: zeroad.scenario.arcadia.hard
title: A town
goal: Reach the Town Phase. It is researched at the Civic Center, and takes 500 food, 500 wood and five village buildings, such as houses.
time_limit_ticks: 6000
start: {opponent: none}
win: us.phase >= 2
milestones: [us.gathered >= 1000, us.buildings_built >= 5, us.phase >= 2]
