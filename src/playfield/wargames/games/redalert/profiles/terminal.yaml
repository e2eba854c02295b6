id: terminal
game: redalert
description: Only the outcome counts.
entries:
  - {id: terminal, fn: terminal, weight: 1, when: terminal}
