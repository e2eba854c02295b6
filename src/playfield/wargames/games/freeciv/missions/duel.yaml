id: freeciv.short.duel
base: freeciv.scenario.british-isles
title: A duel
goal: Find your one rival, and destroy all of its cities and units, by turn 150.
difficulty: hard
start: {rivals: 1, units: ccwxAA}
lose: game.turn > 150
milestones: [us.new_cities >= 4, us.new_tiles >= 300, us.units_killed >= 8]
