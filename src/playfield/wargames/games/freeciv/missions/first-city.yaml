id: freeciv.short.first-city
base: freeciv.scenario.france
title: The first city
goal: Found a city.
difficulty: easy
start: {rivals: 1, units: c}
win: us.city_count >= 1
