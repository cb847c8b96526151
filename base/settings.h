/* The player's settings, shared by every Parlour process. A change is saved at once, and reaches
 * the other processes through their default main contexts.
 *
 * Signals:
 *   "changed" (const char *key), with the key as its detail: "changed::player-name".
 *   "problem" (): settings_get_problem() has a new answer.
 */
#pragma once

#include <gio/gio.h>

/* A key is "name", or "group/name" for a game's own: "mastermind/level". A new one is also
 * listed in settings-text.c. */
#define SETTING_PLAYER_NAME "player-name"       /* "" for the account's or room's nickname */
#define SETTING_INVITERS "inviters"             /* known, contacts, anyone or nobody */
#define SETTING_WATCHABLE "watchable"           /* whether duels in rooms may be watched */
#define SETTING_SKIN "skin"                     /* default, contrast, retro or file */
#define SETTING_SKIN_FILE "skin-file"           /* a file: URI, or an absolute path */
#define SETTING_THEME "theme"                   /* desktop, light or dark */
#define SETTING_NOTIFICATIONS "notifications"   /* on unless set */
#define SETTING_CLOSE_FINISHED "close-finished" /* whether a duel's window closes by itself */
#define SETTING_LENDER                                                                             \
    "lender"                    /* the site of the bot that lends seats, a space, and its address  \
                                 */
#define SETTING_SOUNDS "sounds" /* on unless set */

typedef enum {
    INVITERS_KNOWN, /* contacts and fellow occupants */
    INVITERS_CONTACTS,
    INVITERS_ANYONE,
    INVITERS_NOBODY,
} Inviters;

/* The values of SETTING_INVITERS, in the order of Inviters and ending with NULL. */
extern const char *const settings_inviters_choices[];

#define SETTINGS_TYPE (settings_get_type())
G_DECLARE_FINAL_TYPE(Settings, settings, PARLOUR, SETTINGS, GObject)

/* The process's one instance, to connect to. */
Settings *settings_get(void);
/* Why the settings could not be read or saved, or what in them was not understood; or NULL. */
const char *settings_get_problem(void);
/* That problem, if it bears on privacy and this has not returned it yet today; or NULL. For a
 * process that may have no window to show it in. */
const char *settings_claim_privacy_warning(void);

/* `fallback` is for a key that is missing, or holds something else, which is then a problem. */
char *settings_get_string(const char *key, const char *fallback);
gboolean settings_get_boolean(const char *key, gboolean fallback);
int settings_get_int(const char *key, int fallback);
/* The value's index in `choices`, which ends with NULL and is static; or 0. */
int settings_get_choice(const char *key, const char *const *choices);

void settings_set_string(const char *key, const char *value);
void settings_set_boolean(const char *key, gboolean value);
void settings_set_int(const char *key, int value);

/* "" for automatic. */
char *settings_get_player_name(void);
Inviters settings_get_inviters(void);
gboolean settings_get_watchable(void);
