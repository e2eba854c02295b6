id: naev.short.ambush
base: naev.mission.missions-tutorial-tutorial.easy
title: Survive an ambush
goal: Destroy the three pirates that are attacking you.
difficulty: hard
time_limit_ticks: 14400
start: {script: "", ship: Pacifier, enemies: [Pirate Hyena, Pirate Hyena, Pirate Shark]}
win: player.kills >= 3
