id: freeciv.short.scout
base: freeciv.scenario.france
title: Scouting
goal: Uncover 150 more tiles of the map by turn 25.
difficulty: easy
start: {rivals: 1, units: cxx}
win: us.new_tiles >= 150
lose: game.turn > 25
