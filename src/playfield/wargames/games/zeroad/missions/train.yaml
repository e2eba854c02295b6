id: zeroad.short.train
base: zeroad.scenario.arcadia.easy
title: New hands
goal: Train three units at your Civic Center.
time_limit_ticks: 900
start: {opponent: none}
win: us.units_trained >= 3
