/* A chat client that loads the real library, has ALICE online, and writes down every callback. */
#pragma once

#include <glib.h>

#include "plugin/bridge/parlour.h"

#define ALICE "alice@example.org"
#define BOB "bob@example.org" /* the only contact, called Bobby */
#define DEN "den@rooms.example.org"

typedef struct {
    void *library;
    const ParlourApi *api;
    ParlourBridge *bridge;
    GQueue lines;
    gboolean live;
    gboolean converses;    /* once loaded: it has every callback, and ignores every troll */
    gboolean is_version_2; /* but not those that came later */
    gboolean has_proxy;
    unsigned abilities; /* with any, it passes <iq/> and gives its lines ids too */
} FakeHost;

typedef void (*FakeHostTest)(FakeHost *host, const void *data);

/* Call first in main(). When the bridge has started us, it plays the child and never returns. */
void fake_host_init(int *argc, char ***argv);
/* After each test the library must unload, and leave no process and no source behind. */
void fake_host_add_test(const char *path, FakeHostTest test, const void *data);

void fake_host_load(FakeHost *host);
void fake_host_unload(FakeHost *host);
bool fake_host_receive(FakeHost *host, const char *stanza);
void fake_host_run(FakeHost *host, const char *action);

/* Waits for the next line, which must match the glob. */
void fake_host_expect(FakeHost *host, const char *pattern);
/* Drops lines until one matches. */
void fake_host_skip_to(FakeHost *host, const char *pattern);
/* Expects a new child that is told of ALICE, and gives its id. */
GPid fake_host_expect_start(FakeHost *host);
/* No child, no timer, no watched file and nothing unread. */
gboolean fake_host_is_idle(const FakeHost *host);
void fake_host_wait_until_idle(const FakeHost *host);

/* Puts an empty duel with this peer on a folder (a DuelFolder), and gives its path. */
#define FAKE_DUEL_ID "000102030405060708090a0b0c0d0e0f"
char *fake_host_keep_duel(const char *peer, int which);
