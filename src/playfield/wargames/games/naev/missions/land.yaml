id: naev.short.land
base: naev.mission.missions-tutorial-tutorial.easy
title: Land on a planet
goal: Fly to the planet Em 5, in this system, and land on it.
difficulty: easy
time_limit_ticks: 7200
start: {script: "", destination: Em 5}
win: player.planet == Em 5
milestones: [mission.progress >= 1, player.planet == Em 5]
