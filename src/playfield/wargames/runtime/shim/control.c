/* Holds the game at its swap, and answers Python there. */
#include "shim.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#define MAX_STEPS 1024

enum { RUN, ASK, WATCH };
typedef struct { uint32_t kind, count, drawn, size; } Request;
typedef struct { uint64_t ticks; uint32_t tripped, size; } Reply;

/* A query is a list of steps followed by their data. A step may use an earlier one's result. */
enum { LOOK_UP, READ, CALL, CALL_FLOAT, BYTES, TEXT };
enum { LITERAL, DATA, RESULT, POINTER };
typedef struct { uint32_t source, step; uint64_t value; } Operand;
typedef struct { uint16_t code, size; uint32_t watched; Operand operands[7]; double floats[4]; } Step;
typedef struct { uint64_t value, known; } Result;
typedef struct { char *bytes; size_t size; } Buffer;

#define CALLED(type) ((type(*)(long, long, long, long, long, long, double, double, double, double))v[0])( \
    v[1], v[2], v[3], v[4], v[5], v[6], step->floats[0], step->floats[1], step->floats[2], step->floats[3])

static int python = -1;
static uint64_t ticks;
static uint32_t ticks_left, drawn_ticks;
static bool owes_reply = true, tripped;
static Buffer watch;
static uint32_t watch_steps;
static Result watch_began[MAX_STEPS], results[MAX_STEPS];

static void append(Buffer *buffer, const void *bytes, size_t size) {
    buffer->bytes = realloc(buffer->bytes, buffer->size + size + 1);
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
}

static void evaluate(const char *query, uint32_t count, Buffer *bytes) {
    for (uint32_t n = 0; n < count; n++) {
        const Step *step = (const Step *)query + n;
        uint64_t v[COUNT(step->operands)], value = 0;
        bool known = true;
        for (size_t k = 0; k < COUNT(v); k++) {
            Operand operand = step->operands[k];
            v[k] = operand.value;
            if (operand.source == DATA) v[k] += (uint64_t)query;
            if (operand.source < RESULT) continue;
            Result earlier = results[operand.step];
            known &= earlier.known && (earlier.value || operand.source != POINTER);
            v[k] += earlier.value;
        }
        if (known) switch (step->code) {
            case LOOK_UP: value = (uint64_t)find_symbol(RTLD_DEFAULT, (char *)v[0]); break;
            case READ: memcpy(&value, (void *)v[0], step->size); break;
            case CALL: value = CALLED(uint64_t); break;
            case CALL_FLOAT: memcpy(&value, &(double){CALLED(double)}, sizeof value); break;
            case BYTES:
            case TEXT:
                value = step->code == TEXT ? strnlen((char *)v[0], v[1]) : v[1];
                if (bytes) append(bytes, (void *)v[0], value);
        }
        /* The rest of a register that holds a narrow result is rubbish. */
        if (step->size < 8) value &= (1ULL << 8 * step->size) - 1;
        results[n] = (Result){value, known};
    }
}

static bool watch_changed(void) {
    evaluate(watch.bytes, watch_steps, NULL);
    for (uint32_t n = 0; n < watch_steps; n++)
        if (((Step *)watch.bytes)[n].watched && memcmp(&results[n], &watch_began[n], sizeof(Result)))
            return true;
    return false;
}

static void transfer(bool sending, char *bytes, size_t size) {
    while (size) {
        ssize_t done = sending ? send(python, bytes, size, MSG_NOSIGNAL) : recv(python, bytes, size, 0);
        if (done < 0 && errno == EINTR) continue;
        if (done <= 0) _exit(0); /* Python has gone */
        bytes += done, size -= done;
    }
}

static void reply(uint32_t result_count, Buffer bytes) {
    Buffer message = {0};
    size_t size = result_count * sizeof(Result);
    append(&message, &(Reply){ticks, tripped, size + bytes.size}, sizeof(Reply));
    append(&message, results, size);
    if (bytes.size) append(&message, bytes.bytes, bytes.size);
    transfer(true, message.bytes, message.size);
    free(message.bytes);
    free(bytes.bytes);
}

static void serve(void) {
    Request request;
    transfer(false, (char *)&request, sizeof request);
    Buffer query = {malloc(request.size + 1), request.size}, bytes = {0};
    transfer(false, query.bytes, query.size);
    switch (request.kind) {
    case RUN:
        ticks_left = request.count, drawn_ticks = request.drawn, owes_reply = true;
        break;
    case ASK:
        evaluate(query.bytes, request.count, &bytes);
        reply(request.count, bytes);
        break;
    case WATCH:
        watch.size = 0, watch_steps = request.count, tripped = false;
        append(&watch, query.bytes, query.size);
        evaluate(watch.bytes, watch_steps, NULL);
        memcpy(watch_began, results, watch_steps * sizeof(Result));
        reply(0, bytes);
    }
    free(query.bytes);
}

static void connect_to_python(void) {
    struct sockaddr_un address = {AF_UNIX};
    strncpy(address.sun_path, getenv("PLAYFIELD_CLOCK"), sizeof address.sun_path - 1);
    python = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(python, (struct sockaddr *)&address, sizeof address)) _exit(1);
}

/* Returns when the game is to play one more tick. */
void hold(void) {
    claim_game_thread();
    if (!on_game_thread()) return;
    if (python < 0) connect_to_python();
    else ticks++;
    finish_tick();
    tripped = watch_changed();
    for (;;) {
        if (tripped) ticks_left = 0;
        if (ticks_left) break;
        if (owes_reply) owes_reply = false, reply(0, (Buffer){0});
        serve();
    }
    drawing = ticks_left-- <= drawn_ticks;
}
