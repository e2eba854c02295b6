/* The graphics hooks: a swap ends a tick, and a frame that nobody will see is not drawn. */
#include "shim.h"

#include <string.h>

/* One signature forwards them all: arguments that a function lacks are passed on and ignored. */
#define PARAMETERS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, \
                   double x
#define ARGUMENTS a, b, c, d, e, f, g, h, i, j, x
typedef long (*Function)(PARAMETERS);

#define DRAWS(X)                                                                                   \
    X(SDL_RenderClear) X(SDL_RenderCopy) X(SDL_RenderCopyF) X(SDL_RenderCopyEx)                    \
    X(SDL_RenderCopyExF) X(SDL_RenderFillRect) X(SDL_RenderFillRects) X(SDL_RenderDrawLine)        \
    X(SDL_RenderGeometry) X(glClear) X(glClearBufferfv) X(glCallList) X(glCallLists)               \
    X(glDrawArrays) X(glDrawArraysInstanced) X(glDrawArraysInstancedARB) X(glDrawElements)         \
    X(glDrawElementsBaseVertex) X(glDrawElementsInstanced) X(glDrawElementsInstancedARB)           \
    X(glDrawElementsInstancedBaseVertex) X(glDrawElementsIndirect) X(glDrawRangeElements)          \
    X(glDrawRangeElementsEXT) X(glDrawRangeElementsBaseVertex) X(glMultiDrawArrays)                \
    X(glMultiDrawElements) X(glMultiDrawElementsIndirect) X(glBlitFramebuffer)                     \
    X(glBlitFramebufferEXT)
#define SWAPS(X) X(SDL_RenderPresent) X(SDL_GL_SwapWindow) X(glXSwapBuffers) X(eglSwapBuffers)
#define LOADERS(X) \
    X(SDL_GL_GetProcAddress) X(glXGetProcAddress) X(glXGetProcAddressARB) X(eglGetProcAddress)
#define LUA_OPENERS(X) X(luaL_newstate) X(lua_newstate)
#define HOOKS(X) DRAWS(X) SWAPS(X) LOADERS(X) LUA_OPENERS(X) X(glNewList) X(glEndList)

#define NUMBER(name) HOOK_##name,
enum { HOOKS(NUMBER) };
#define DECLARE(name) EXPORT long name(PARAMETERS);
HOOKS(DECLARE)
#define ENTRY(name) {#name, name, NULL},
static struct { const char *name; Function hook, real; } hooks[] = {HOOKS(ENTRY)};

bool drawing = true;
static __thread bool compiling_list; /* a draw that is only being recorded is needed later */

EXPORT void *playfield_lua_states[64]; /* in the order opened */

static void *(*real_dlsym(void))(void *, const char *) {
    static void *found;
    return found ? found : (found = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34"));
}

void *find_symbol(void *handle, const char *name) {
    void *volatile symbol = real_dlsym()(handle, name); /* no tail call: RTLD_NEXT is ours */
    return symbol;
}

/* A library that was opened privately is out of RTLD_NEXT's reach. */
static void *find_in_libraries(const char *name) {
    static const char *libraries[] = {"libSDL2-2.0.so.0", "libGL.so.1",     "libEGL.so.1",
                                      "libGLESv2.so.2",   "libX11.so.6",    "libluajit-5.1.so.2"};
    void *symbol = find_symbol(RTLD_NEXT, name);
    for (size_t n = 0; !symbol && n < COUNT(libraries); n++) {
        void *library = dlopen(libraries[n], RTLD_LAZY | RTLD_NOLOAD);
        if (library) symbol = find_symbol(library, name);
    }
    return symbol;
}

static Function real(int number) {
    if (!hooks[number].real) hooks[number].real = find_in_libraries(hooks[number].name);
    return hooks[number].real;
}

static int hook_number(const char *name) {
    for (size_t n = 0; n < COUNT(hooks); n++)
        if (!strcmp(name, hooks[n].name)) return n;
    return -1;
}

/* What to hand to a game that looks a function up by name. */
static void *substitute(int number, void *found) {
    if (number < 0 || !found) return found;
    if (found == hooks[number].hook) return real(number) ? found : NULL;
    if (!hooks[number].real) hooks[number].real = found;
    return hooks[number].hook;
}

EXPORT void *dlsym(void *handle, const char *name) {
    int number = handle == RTLD_NEXT ? -1 : hook_number(name);
    if (number >= 0) return substitute(number, find_symbol(handle, name));
    return real_dlsym()(handle, name); /* a tail call, so that glibc sees the true caller */
}

#define HOOK_LOADER(name)                                                                    \
    long name(PARAMETERS) {                                                                  \
        return (long)substitute(hook_number((char *)a), (void *)real(HOOK_##name)(ARGUMENTS)); \
    }
LOADERS(HOOK_LOADER)

#define HOOK_DRAW(name)                                                         \
    long name(PARAMETERS) {                                                     \
        return drawing || compiling_list ? real(HOOK_##name)(ARGUMENTS) : 0; \
    }
DRAWS(HOOK_DRAW)

long glNewList(PARAMETERS) { return compiling_list = true, real(HOOK_glNewList)(ARGUMENTS); }
long glEndList(PARAMETERS) { return compiling_list = false, real(HOOK_glEndList)(ARGUMENTS); }

static long swap(int number, PARAMETERS) {
    static __thread int depth; /* SDL's swap calls GLX's, and only the outer one is a tick */
    long result = 1;
    if (drawing) {
        depth++;
        result = real(number)(ARGUMENTS);
        depth--;
        if (number == HOOK_glXSwapBuffers) { /* the picture must be on screen before the hold */
            static int (*sync)(long, int);
            if (!sync) sync = find_in_libraries("XSync");
            sync(a, 0);
        }
    }
    if (!depth) threaded() ? note_swap() : hold();
    return result;
}

#define HOOK_SWAP(name) long name(PARAMETERS) { return swap(HOOK_##name, ARGUMENTS); }
SWAPS(HOOK_SWAP)

static long keep_lua_state(long state) {
    static unsigned opened;
    if (opened && playfield_lua_states[opened - 1] == (void *)state) return state;
    if (opened < COUNT(playfield_lua_states)) playfield_lua_states[opened++] = (void *)state;
    return state;
}

#define HOOK_LUA(name) long name(PARAMETERS) { return keep_lua_state(real(HOOK_##name)(ARGUMENTS)); }
LUA_OPENERS(HOOK_LUA)
