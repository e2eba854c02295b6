id: zeroad.short.city
base: zeroad.scenario.arcadia.hard
title: A city under threat
goal: Reach the City Phase with a population of 60, while a computer opponent attacks.
time_limit_ticks: 12000
start: {opponent: petra}
win: [us.phase >= 3, us.population >= 60]
milestones: [us.gathered >= 6000, us.population >= 60, us.phase >= 3]
