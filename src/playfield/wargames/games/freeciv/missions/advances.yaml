id: freeciv.short.advances
base: freeciv.scenario.france
title: Two advances
goal: Found a city, and learn two advances by turn 50.
difficulty: normal
start: {rivals: 1, units: cc}
win: [us.city_count >= 1, us.new_techs >= 2]
lose: game.turn > 50
