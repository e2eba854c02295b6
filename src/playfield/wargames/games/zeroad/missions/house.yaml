id: zeroad.short.house
base: zeroad.scenario.arcadia.normal
title: A roof
goal: You have nothing in stock. Gather 150 wood, and build a house.
time_limit_ticks: 3000
start: {opponent: none, resources: 0}
win: [gathered.wood >= 150, built.house >= 1]
