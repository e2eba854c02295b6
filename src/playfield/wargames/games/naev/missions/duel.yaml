id: naev.short.duel
base: naev.mission.missions-tutorial-tutorial.easy
title: Win a duel
goal: Destroy the pirate that is attacking you.
difficulty: normal
time_limit_ticks: 9600
start: {script: "", ship: Admonisher, enemies: [Pirate Hyena]}
win: player.kills >= 1
