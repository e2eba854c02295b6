id: freeciv.short.six-cities
base: freeciv.scenario.france
title: Six cities
goal: Have six cities with 15 citizens in all by turn 80. You must build more Settlers.
difficulty: hard
start: {rivals: 1, units: ccwx}
win: [us.city_count >= 6, us.citizens >= 15]
lose: game.turn > 80
