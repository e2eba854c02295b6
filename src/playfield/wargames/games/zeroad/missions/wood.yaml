id: zeroad.short.wood
base: zeroad.scenario.arcadia.easy
title: Firewood
goal: Gather 100 wood.
time_limit_ticks: 1500
start: {opponent: none}
win: gathered.wood >= 100
