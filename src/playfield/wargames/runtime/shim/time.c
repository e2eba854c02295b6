/* Virtual time. The thread that swaps sees a clock that moves only when it sleeps or swaps. */
#include "shim.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define WALL_ORIGIN_S 1600000000LL
#define SPIN_READS 100000 /* so many reads in one tick is a busy-wait, which has to end */
#define CALIBRATION_READS 400 /* .NET times a loop as it starts, until that takes over 1 us */

static pid_t game_thread; /* 0, for the first thread, until a swap */
static int64_t elapsed, last_swap, reads;
static int64_t monotonic_origin = 10 * NS_PER_S, wall_origin;

static pid_t thread_id(bool *is_first) {
    static __thread pid_t id;
    static __thread bool first;
    if (!id) id = gettid(), first = id == getpid();
    *is_first = first;
    return id;
}

bool on_game_thread(void) {
    bool first;
    pid_t id = thread_id(&first);
    return game_thread ? id == game_thread : first;
}

static int64_t to_ns(const struct timespec *time) {
    int64_t never = 8 * NS_PER_S; /* in seconds: 250 years, which is still safe to add to */
    return (time->tv_sec < never ? time->tv_sec : never) * NS_PER_S + time->tv_nsec;
}

static struct timespec from_ns(int64_t ns) {
    return (struct timespec){ns / NS_PER_S, ns % NS_PER_S};
}

static int64_t read_real(clockid_t clock) {
    struct timespec time;
    REAL(clock_gettime)(clock, &time);
    return to_ns(&time);
}

/* Where a clock stood when the game began, or 0 for one that is left real. */
static int64_t origin(clockid_t clock) {
    if (!on_game_thread()) return 0;
    switch (clock) {
    case CLOCK_REALTIME:
    case CLOCK_REALTIME_COARSE:
        /* Games seed themselves from the date, so the date follows the seed. */
        if (!wall_origin)
            wall_origin = (WALL_ORIGIN_S + setting("PLAYFIELD_SEED") % 100000000) * NS_PER_S;
        return wall_origin;
    case CLOCK_MONOTONIC:
    case CLOCK_MONOTONIC_RAW:
    case CLOCK_MONOTONIC_COARSE:
    case CLOCK_BOOTTIME:
        return monotonic_origin;
    default:
        return 0;
    }
}

void claim_game_thread(void) {
    if (game_thread) return;
    bool first;
    game_thread = thread_id(&first);
    if (first) return;
    /* This thread has read the real clocks until now, and they must not jump. */
    monotonic_origin = read_real(CLOCK_MONOTONIC) - elapsed;
    wall_origin = read_real(CLOCK_REALTIME) - elapsed;
}

static void pass_until(int64_t when) {
    if (when > elapsed && !threaded()) elapsed = when; /* waits for threads vary from run to run */
}

static int64_t tick_ns(void) {
    static int64_t tick;
    return tick ? tick : (tick = setting("PLAYFIELD_TICK_NS"));
}

void finish_tick(void) {
    if (elapsed < last_swap + tick_ns()) elapsed = last_swap + tick_ns();
    last_swap = elapsed;
    reads = 0;
}

EXPORT int clock_gettime(clockid_t clock, struct timespec *time) {
    int64_t start = origin(clock);
    /* For a game that keeps the latest time that any of its threads has read. */
    if (!start && clock != CLOCK_REALTIME && clock == setting("PLAYFIELD_SHARED_CLOCK"))
        return *time = from_ns(monotonic_origin + elapsed), 0;
    if (!start) return REAL(clock_gettime)(clock, time);
    if (++reads > SPIN_READS) pass_until(elapsed + 1000);
    if (threaded() && !elapsed && reads <= CALIBRATION_READS) monotonic_origin += 2000;
    *time = from_ns(start + elapsed);
    return 0;
}

EXPORT int gettimeofday(struct timeval *time, void *zone) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (zone) *(struct timezone *)zone = (struct timezone){0};
    if (time) *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

EXPORT time_t time(time_t *result) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return result ? *result = now.tv_sec : now.tv_sec;
}

EXPORT int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time,
                           struct timespec *left) {
    int64_t start = origin(clock);
    if (!start) return REAL(clock_nanosleep)(clock, flags, time, left);
    pass_until(flags & TIMER_ABSTIME ? to_ns(time) - start : elapsed + to_ns(time));
    return 0;
}

EXPORT int nanosleep(const struct timespec *time, struct timespec *left) {
    if (!on_game_thread() || threaded()) return REAL(nanosleep)(time, left);
    elapsed += to_ns(time);
    return 0;
}

EXPORT int usleep(useconds_t microseconds) {
    struct timespec time = from_ns(microseconds * 1000LL);
    return nanosleep(&time, NULL);
}

EXPORT unsigned sleep(unsigned seconds) {
    struct timespec time = {seconds, 0};
    return nanosleep(&time, &time) ? time.tv_sec : 0;
}

/* A wait for another thread takes real time, so its virtual deadline is moved to the real clock.
   A condition variable doesn't tell its clock, but no uptime is as large as a date. */
#define TIMED_WAIT(name, timed_out, ...)                                                   \
    clockid_t base = deadline->tv_sec > WALL_ORIGIN_S / 2 ? CLOCK_REALTIME : CLOCK_MONOTONIC; \
    int64_t start = origin(base);                                                          \
    if (!start) return REAL(name)(__VA_ARGS__, deadline);                                  \
    int64_t due = to_ns(deadline) - start;                                                 \
    struct timespec real = from_ns(read_real(base) + (due > elapsed ? due - elapsed : 0)); \
    int result = REAL(name)(__VA_ARGS__, &real);                                           \
    if (timed_out) pass_until(due);                                                        \
    return result

EXPORT int pthread_cond_timedwait(pthread_cond_t *cond, pthread_mutex_t *mutex,
                                  const struct timespec *deadline) {
    bool is_tick = to_ns(deadline) == monotonic_origin + elapsed + tick_ns();
    if (threaded() && on_game_thread() && is_tick) return sleep_a_tick(mutex);
    /* A thread that wakes every millisecond would seldom be found at rest. */
    struct timespec later = from_ns(to_ns(deadline) + tick_ns());
    if (threaded() && !on_game_thread()) deadline = &later;
    TIMED_WAIT(pthread_cond_timedwait, result == ETIMEDOUT, cond, mutex);
}

EXPORT int pthread_cond_clockwait(pthread_cond_t *cond, pthread_mutex_t *mutex, clockid_t clock,
                                  const struct timespec *deadline) {
    TIMED_WAIT(pthread_cond_clockwait, result == ETIMEDOUT, cond, mutex, clock);
}

EXPORT int sem_timedwait(sem_t *semaphore, const struct timespec *deadline) {
    TIMED_WAIT(sem_timedwait, result && errno == ETIMEDOUT, semaphore);
}

EXPORT int sem_clockwait(sem_t *semaphore, clockid_t clock, const struct timespec *deadline) {
    TIMED_WAIT(sem_clockwait, result && errno == ETIMEDOUT, semaphore, clock);
}
