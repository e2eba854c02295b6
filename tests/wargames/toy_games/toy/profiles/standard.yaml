id: standard
game: toy
entries:
  - {id: terminal, fn: terminal, weight: 5}
  - {id: progress, fn: progress, weight: 4}
  - {id: delta_coins, fn: delta_coins, weight: 0.05, args: {cap: 20}}
