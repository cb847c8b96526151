/* The duels that can be watched in one room.
 *
 * Gallery and Watch each have one signal, "changed" ().
 * Each stays live for as long as someone holds a reference to it.
 */
#pragma once

#include <glib-object.h>

#include "protocol/terms.h"

typedef struct _Account Account;

typedef struct {
    char *id;
    char *host;    /* the nick of the player who listed it */
    char *partner; /* the other player's nick */
    char *names[2];
    guint score[2];
} Listing;

typedef struct {
    gboolean ready; /* FALSE until the field has come */
    const char *names[2];
    const char *status; /* a translated sentence */
    GameTerms terms;
    Series series; /* with this game, once it is over */
    Field field;
    const Layout *unfound; /* once over, the last layout drawn, or NULL */
    Outcome outcome;
} WatchView;

#define GALLERY_TYPE (gallery_get_type())
G_DECLARE_FINAL_TYPE(Gallery, gallery, PARLOUR, GALLERY, GObject)

#define WATCH_TYPE (watch_get_type())
G_DECLARE_FINAL_TYPE(Watch, watch, PARLOUR, WATCH, GObject)

Gallery *gallery_new(Account *account, const char *room);
const char *gallery_room(Gallery *gallery);
/* Of Listing; valid until the next "changed". */
const GPtrArray *gallery_listings(Gallery *gallery);
/* A sentence to show while the list is empty: still asking, none running, or why not. */
const char *gallery_status(Gallery *gallery);
void gallery_refresh(Gallery *gallery);
/* A new reference. */
Watch *gallery_watch(Gallery *gallery, const Listing *listing);

Watch *watch_new(Account *account, const char *room, const Listing *listing);
const WatchView *watch_view(Watch *watch);
/* The game so far, or NULL until it is ready. */
Record *watch_to_record(Watch *watch);
