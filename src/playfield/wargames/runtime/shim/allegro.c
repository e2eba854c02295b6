/* Allegro games wait for a timer, which a thread runs in real time. Here it is always due. */
#include "shim.h"

enum { TIMER_EVENT = 30 };
typedef struct { unsigned type; void *source; double timestamp; int64_t count; double error; } TimerEvent;

static void *timer;

EXPORT void al_start_timer(void *started) {
    if (on_game_thread()) timer = started;
    else REAL(al_start_timer)(started);
}

EXPORT void al_wait_for_event(void *queue, TimerEvent *event) {
    static bool (*take)(void *, TimerEvent *);
    static int64_t count;
    if (!timer || !event || !on_game_thread()) return REAL(al_wait_for_event)(queue, event);
    if (!take) take = find_symbol(RTLD_NEXT, "al_get_next_event");
    if (!take(queue, event)) *event = (TimerEvent){TIMER_EVENT, timer, .count = ++count};
}

/* The way in for a probe, where the game's scripts are in SurgeScript. */
EXPORT void *playfield_surgescript_vm;

EXPORT void *surgescript_vm_create(void) {
    return playfield_surgescript_vm = REAL(surgescript_vm_create)();
}
