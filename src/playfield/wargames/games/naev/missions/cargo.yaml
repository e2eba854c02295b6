id: naev.short.cargo
base: naev.mission.missions-tutorial-tutorial.easy
title: Load the hold
goal: Buy at least 10 tonnes of any goods in the Commodity tab of this port, and take off with them.
difficulty: easy
time_limit_ticks: 4800
start: {script: "", in_flight: false}
win: [player.cargo >= 10, player.landed == false]
milestones: [player.cargo >= 10]
