id: freeciv.short.three-cities
base: freeciv.scenario.france
title: Three cities
goal: Have three cities by turn 20.
difficulty: normal
start: {rivals: 1, units: ccc}
win: us.city_count >= 3
lose: game.turn > 20
