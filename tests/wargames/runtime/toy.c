/* A tiny OpenGL game for the runtime's tests. It declares what it uses, so it needs no headers. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

int SDL_Init(unsigned), SDL_PollEvent(int *), SDL_SetRelativeMouseMode(int);
void *SDL_CreateWindow(const char *, int, int, int, int, unsigned), *SDL_GL_CreateContext(void *);
void *SDL_GL_GetProcAddress(const char *), SDL_GL_SwapWindow(void *);

struct { int frames, presses, key, clicks, button, x, y, moved_x, moved_y, wheel, draws; } seen;
struct { long monotonic_ns, date, from_device, from_kernel; } readings;
volatile long spins;
void *nothing;

double weigh(int count, float each, double extra) { return count * each + extra; }
float halve(float number) { return number / 2; }
void hang(void) { for (;;) pause(); }

static void *spin(void *unused) { for (;;) spins++; }
void start_spinning(void) { pthread_create(&(pthread_t){0}, NULL, spin, NULL); }

/* As OpenRA's server does, this one answers only once its next poll is over. */
static int orders[2];
_Atomic int answers;
static void *serve(void *unused) {
    for (char order, owed = 0;;) {
        int ready = poll(&(struct pollfd){orders[0], POLLIN}, 1, 100000);
        answers += owed;
        owed = ready ? read(orders[0], &order, 1) : 0;
    }
}

static void order_and_sleep(void) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
    if (!orders[1]) pipe(orders), pthread_create(&(pthread_t){0}, NULL, serve, NULL);
    write(orders[1], "!", 1);
    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    due.tv_nsec += 20000000;
    pthread_mutex_lock(&mutex);
    while (!pthread_cond_timedwait(&never, &mutex, &due)) continue;
    pthread_mutex_unlock(&mutex);
}

static void *play(void *unused) {
    SDL_Init(0x20);
    void *window = SDL_CreateWindow("toy", 0, 0, 320, 200, 2);
    SDL_GL_CreateContext(window);
    void (*colour)(float, float, float, float) = SDL_GL_GetProcAddress("glClearColor");
    void (*clear)(unsigned) = getenv("BY_DLSYM") ? dlsym(dlopen("libGL.so.1", RTLD_NOW), "glClear")
                                                 : SDL_GL_GetProcAddress("glClear");
    void (*read_pixels)(int, int, int, int, int, int, void *) = SDL_GL_GetProcAddress("glReadPixels");
    fread(&readings.from_device, 8, 1, fopen("/dev/urandom", "r"));
    getrandom(&readings.from_kernel, 8, 0);
    if (getenv("PLAYFIELD_THREADED")) SDL_GL_SwapWindow(window);
    for (;;) {
        for (int event[14]; SDL_PollEvent(event);) switch (event[0]) {
            case 0x300: seen.presses++, seen.key = event[5]; break;
            case 0x400: seen.x = event[5], seen.y = event[6];
                        seen.moved_x += event[7], seen.moved_y += event[8]; break;
            case 0x401: seen.clicks++, seen.button = event[4] & 0xFF; break;
            case 0x403: seen.wheel += event[5];
        }
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        readings.monotonic_ns = now.tv_sec * 1000000000L + now.tv_nsec;
        readings.date = time(NULL);
        colour(++seen.frames % 256 / 255.0f, 1, 0, 1);
        clear(0x4000);
        unsigned char pixel[4];
        read_pixels(0, 0, 1, 1, 0x1908, 0x1401, pixel);
        seen.draws += pixel[0] == seen.frames % 256;
        usleep(3000);
        SDL_GL_SwapWindow(window);
        if (getenv("PLAYFIELD_THREADED")) order_and_sleep();
    }
}

int main(void) {
    pthread_t thread;
    if (!getenv("ON_A_THREAD")) play(NULL);
    pthread_create(&thread, NULL, play, NULL);
    pthread_join(thread, NULL);
}
