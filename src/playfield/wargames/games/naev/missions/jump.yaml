id: naev.short.jump
base: naev.mission.missions-tutorial-tutorial.easy
title: Jump to the next system
goal: Jump to the neighbouring system Eneguoz.
difficulty: easy
time_limit_ticks: 9600
start: {script: ""}
win: player.system == Eneguoz
