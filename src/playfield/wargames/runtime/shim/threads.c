/* With PLAYFIELD_THREADED=1: a game whose first thread plays, while others draw and serve it. */
#include "shim.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define FIRST_NAP_US 100
#define LONGEST_NAP_US 3200

static _Atomic int swaps = -1; /* in this tick. The very first is a loading screen. */
static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t gate_opens = PTHREAD_COND_INITIALIZER;
static unsigned long rounds;
static _Atomic bool had_news;

bool threaded(void) {
    static int known = -1;
    return known < 0 ? known = setting("PLAYFIELD_THREADED") : known;
}

void note_swap(void) { swaps++; }

/* A server polls only between ticks, so its answer always comes in the next one. */
EXPORT int poll(struct pollfd *files, nfds_t count, int timeout) {
    if (!threaded() || timeout <= 0 || on_game_thread()) return REAL(poll)(files, count, timeout);
    pthread_mutex_lock(&gate);
    for (unsigned long round = rounds; round == rounds;) pthread_cond_wait(&gate_opens, &gate);
    pthread_mutex_unlock(&gate);
    int ready = REAL(poll)(files, count, 0);
    if (ready > 0) had_news = true;
    return ready;
}

static long others_sleeps(void) {
    struct rusage all, own;
    long before;
    do {
        getrusage(RUSAGE_THREAD, &own);
        before = own.ru_nvcsw;
        getrusage(RUSAGE_SELF, &all);
        getrusage(RUSAGE_THREAD, &own);
    } while (own.ru_nvcsw != before);
    return all.ru_nvcsw - own.ru_nvcsw;
}

static bool another_is_awake(void) {
    static DIR *threads;
    if (!threads) threads = opendir("/proc/self/task");
    rewinddir(threads);
    for (struct dirent *thread; (thread = readdir(threads));) {
        int id = atoi(thread->d_name);
        if (!id || id == getpid()) continue;
        char path[32], line[64] = {0};
        snprintf(path, sizeof path, "%d/stat", id);
        int file = openat(dirfd(threads), path, O_RDONLY);
        read(file, line, sizeof line - 1);
        close(file);
        char *name_end = strrchr(line, ')');
        if (name_end && (name_end[2] == 'R' || name_end[2] == 'D')) return true;
    }
    return false;
}

/* One thread can wake another and fall asleep during a look, so none may have done that. */
static void wait_for_rest(void) {
    for (int nap = FIRST_NAP_US;; nap = nap < LONGEST_NAP_US ? 2 * nap : nap) {
        long before = others_sleeps();
        if (!another_is_awake() && others_sleeps() == before) return;
        usleep(nap);
    }
}

static void let_servers_answer(void) {
    do {
        had_news = false;
        pthread_mutex_lock(&gate);
        rounds++;
        pthread_mutex_unlock(&gate);
        pthread_cond_broadcast(&gate_opens);
        wait_for_rest();
    } while (had_news);
}

/* .NET sleeps just as it waits for a thread, but only a tick's sleep comes with a swap. Until that
   is seen, the wait is woken for nothing, and so either ends or comes back here. */
int sleep_a_tick(pthread_mutex_t *mutex) {
    pthread_mutex_unlock(mutex);
    wait_for_rest();
    bool ends_tick = swaps > 0;
    if (ends_tick) swaps = 0, let_servers_answer(), hold();
    else usleep(LONGEST_NAP_US);
    pthread_mutex_lock(mutex);
    return ends_tick ? ETIMEDOUT : 0;
}
