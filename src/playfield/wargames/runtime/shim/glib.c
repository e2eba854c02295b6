/* GTK programs never swap. With PLAYFIELD_GLIB set, a tick ends when their main loop is idle. */
#include "shim.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

static bool wanted(void) {
    static int known;
    if (!known) known = setting("PLAYFIELD_GLIB") ? 1 : -1;
    return known > 0;
}

/* GLib waits in ppoll, and Xlib, whose waits for a reply must stay real, in poll. */
EXPORT int ppoll(struct pollfd *files, nfds_t count, const struct timespec *timeout,
                 const sigset_t *signals) {
    static const struct timespec at_once;
    if (!wanted() || !on_game_thread() || (timeout && !timeout->tv_sec && !timeout->tv_nsec))
        return REAL(ppoll)(files, count, timeout, signals);
    int ready = REAL(ppoll)(files, count, &at_once, signals);
    if (ready) return ready;
    hold();
    return REAL(ppoll)(files, count, &at_once, signals);
}

/* Nagle's delay would leave a message on its way while both of its ends look idle. */
EXPORT int socket(int domain, int type, int protocol) {
    int file = REAL(socket)(domain, type, protocol);
    if (file >= 0 && domain == AF_INET && wanted())
        setsockopt(file, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return file;
}
