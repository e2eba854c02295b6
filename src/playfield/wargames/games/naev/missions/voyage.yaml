id: naev.short.voyage
base: naev.mission.missions-tutorial-tutorial.easy
title: Land two systems away
goal: Take off, fly by way of Eneguoz to the system Qex, and land on its planet Semper.
difficulty: normal
time_limit_ticks: 24000
start: {script: "", in_flight: false, destination: Semper}
win: player.planet == Semper
milestones: [mission.progress >= 1, player.planet == Semper]
