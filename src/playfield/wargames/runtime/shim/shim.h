/* The clock shim: preloaded into a stock game. clock.py and query.py are its other end. */
#pragma once
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#define EXPORT __attribute__((visibility("default")))
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define NS_PER_S 1000000000LL

/* The function that a hook of the same name hides. */
#define REAL(name) ({                                \
    static __typeof__(&name) real_;                  \
    if (!real_) real_ = find_symbol(RTLD_NEXT, #name); \
    real_;                                           \
})

static inline int64_t setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtoll(text, NULL, 10) : 0;
}

/* draw.c */
extern bool drawing;
void *find_symbol(void *handle, const char *name);

/* time.c */
bool on_game_thread(void);
void claim_game_thread(void);
void finish_tick(void);

/* threads.c */
bool threaded(void);
void note_swap(void);
int sleep_a_tick(pthread_mutex_t *mutex);

/* control.c */
void hold(void);
