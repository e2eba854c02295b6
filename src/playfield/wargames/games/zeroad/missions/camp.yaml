id: zeroad.short.camp
base: zeroad.scenario.arcadia.normal
title: The camp
goal: Twelve enemy spearmen are camped a short march from your Civic Center, towards the middle of the map. Raise an army and kill them all.
time_limit_ticks: 4500
start: {opponent: none, resources: 1000, camp: 12}
win: camp.left <= 0
