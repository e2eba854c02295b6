/* Seeded randomness: every source of entropy gives a stream that follows from the seed. */
#include "shim.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#define DEVICE_BYTES (1 << 20) /* what one opening of /dev/urandom can give */

/* SplitMix64. Other threads draw from a second stream, as their timing varies. */
static uint64_t next(void) {
    static uint64_t seed, drawn[2];
    if (!seed) seed = setting("PLAYFIELD_SEED") * 0xD1342543DE82EF95 | 1ULL << 63;
    bool other = !on_game_thread();
    uint64_t index = 2 * __atomic_add_fetch(&drawn[other], 1, __ATOMIC_RELAXED) + other;
    uint64_t z = seed + index * 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

EXPORT void arc4random_buf(void *buffer, size_t size) {
    for (size_t done = 0; done < size; done += 8) {
        uint64_t word = next();
        memcpy((char *)buffer + done, &word, size - done < 8 ? size - done : 8);
    }
}

EXPORT uint32_t arc4random(void) { return next(); }
EXPORT uint32_t arc4random_uniform(uint32_t bound) { return bound ? next() % bound : 0; }

EXPORT ssize_t getrandom(void *buffer, size_t size, unsigned flags) {
    arc4random_buf(buffer, size);
    return size;
}

EXPORT int getentropy(void *buffer, size_t size) {
    arc4random_buf(buffer, size);
    return 0;
}

/* std::random_device::_M_getval, which would ask the processor. */
EXPORT unsigned _ZNSt13random_device9_M_getvalEv(void *device) { return next(); }

static bool is_device(const char *path) {
    return path && (!strcmp(path, "/dev/urandom") || !strcmp(path, "/dev/random"));
}

static int open_device(void) {
    int file = memfd_create("urandom", MFD_CLOEXEC);
    uint64_t block[512];
    for (off_t at = 0; file >= 0 && at < DEVICE_BYTES; at += sizeof block) {
        arc4random_buf(block, sizeof block);
        pwrite(file, block, sizeof block, at);
    }
    return file;
}

#define HOOK_OPEN(name)                                                    \
    EXPORT int name(const char *path, int flags, ...) {                    \
        va_list rest;                                                      \
        va_start(rest, flags);                                             \
        mode_t mode = va_arg(rest, mode_t);                                \
        va_end(rest);                                                      \
        return is_device(path) ? open_device() : REAL(name)(path, flags, mode); \
    }
HOOK_OPEN(open)
HOOK_OPEN(open64)

#define HOOK_FOPEN(name)                                                             \
    EXPORT FILE *name(const char *path, const char *mode) {                          \
        return is_device(path) ? fdopen(open_device(), mode) : REAL(name)(path, mode); \
    }
HOOK_FOPEN(fopen)
HOOK_FOPEN(fopen64)
