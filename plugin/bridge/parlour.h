/* The whole interface between a chat client (the "host") and Parlour's games.
 *
 * The host passes in the stanzas that it receives and the player's choices; it is called back to
 * send stanzas and to show lines of text. The games run in a process of their own, which the
 * library starts when it is needed.
 *
 * - No call blocks. Make every call from the thread that runs GLib's default main context, and
 *   keep that context running: callbacks come from it, or from within a call.
 * - Strings are UTF-8, and are borrowed only for the length of a call. Text for the player is
 *   translated plain text, never markup.
 * - `account` is the bare address of one of the host's accounts.
 * - Later versions only add members to the ends of the structs, and add actions.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PARLOUR_API_VERSION 4
/* For dlopen() and dlsym(). */
#define PARLOUR_LIBRARY "libparlour.so.1"
#define PARLOUR_ENTRY_POINT "parlour_get_api"
/* The host advertises this in service discovery. */
#define PARLOUR_FEATURE "urn:parlour:duel:0"
/* The id of every stanza that Parlour sends begins with this. */
#define PARLOUR_ID_PREFIX "parlour-"

typedef struct ParlourBridge ParlourBridge;

typedef enum {
    PARLOUR_PEER_NONE,     /* nobody: the address is NULL */
    PARLOUR_PEER_CONTACT,  /* a bare address */
    PARLOUR_PEER_OCCUPANT, /* room/nick */
    PARLOUR_PEER_ROOM,     /* a room's bare address */
} ParlourPeerKind;

/* How a picture may go into a conversation. */
typedef enum {
    PARLOUR_TEXT_ONLY,    /* it is encrypted, or the host cannot tell */
    PARLOUR_IN_CLEAR,     /* it is not encrypted: Parlour uploads, if `connects_directly` */
    PARLOUR_HOST_UPLOADS, /* by `send_file`, which encrypts as the conversation does */
} ParlourPrivacy;

/* What the host does about lines that went to the account's other devices. */
typedef enum {
    /* receive() gets carbon copies and archive results, in their wrappers. With `passes_iq` Parlour
     * then turns carbons on while it plays by chat, and asks the archive for moves at log-in. */
    PARLOUR_PASSES_COPIES = 1 << 0,
    /* It decrypts these and passes them to hear(). Otherwise an encrypted one counts as unreadable.
     */
    PARLOUR_DECRYPTS_CARBONS = 1 << 1,
    PARLOUR_DECRYPTS_ARCHIVE = 1 << 2,
    /* It asks the archive for the chat that it missed. Otherwise see `show_missed`. */
    PARLOUR_FETCHES_MISSED_CHAT = 1 << 3,
} ParlourAbility;

/* What the host does for Parlour. Every callback but `send` may be NULL. None may call
 * bridge_free(). */
typedef struct {
    size_t size; /* sizeof (ParlourHost) */

    /* Sends one stanza as it is: a <message/> or a <presence/>, unless `passes_iq`. */
    void (*send)(const char *account, const char *stanza, void *data);
    /* Shows a line in the player's own view of that conversation, and sends nothing. */
    void (*note)(const char *account, ParlourPeerKind kind, const char *peer, const char *text,
                 void *data);
    /* Sends an ordinary chat message, as if the player had typed it. */
    void (*chat)(const char *account, ParlourPeerKind kind, const char *peer, const char *text,
                 void *data);
    /* Brings up that conversation. */
    void (*show_conversation)(const char *account, ParlourPeerKind kind, const char *peer,
                              void *data);
    /* Tells the player why something that they wanted cannot be done. */
    void (*problem)(const char *text, void *data);

    /* Whether the bare `address` is in the roster. */
    bool (*is_contact)(const char *account, const char *address, void *data);
    /* What the player calls that contact, or NULL. The text is copied at once. */
    const char *(*contact_name)(const char *account, const char *address, void *data);

    /* For hosts whose main loop is slow when idle: `live` is true while a game is being played
     * or watched or an invitation is open, and until the games have dealt with a request. */
    void (*live_changed)(bool live, void *data);

    /* Since version 2. */

    /* The address of the contact whom the player calls `name`, or NULL. It is copied at once. */
    const char *(*contact_address)(const char *account, const char *name, void *data);
    /* Whether the account is subscribed to that contact's presence. */
    bool (*sees_presence)(const char *account, const char *address, void *data);
    /* Whether the player has blocked that contact, or ignores that occupant. */
    bool (*is_ignored)(const char *account, ParlourPeerKind kind, const char *peer, void *data);
    /* The host sends <iq/> too, and passes those of type result and error to receive(). */
    bool passes_iq;

    /* Like `chat`, with the conversation's encryption and with line breaks, but kept out of the
     * player's own transcript where that can be done. A host that sets this also calls hear() and
     * typed(), and so gets play by chat and chat at the board. */
    void (*say)(const char *account, ParlourPeerKind kind, const char *peer, const char *text,
                void *data);
    /* Asked just before each picture. Without it, only text is sent. */
    ParlourPrivacy (*privacy)(const char *account, ParlourPeerKind kind, const char *peer,
                              void *data);
    /* After PARLOUR_HOST_UPLOADS: sends the file as if the player had chosen it, and then calls
     * file_sent() with a copy of `ticket`. */
    void (*send_file)(const char *account, ParlourPeerKind kind, const char *peer, const char *path,
                      const char *ticket, void *data);

    /* Since version 3. */

    /* Whether it is certain that no proxy is set for the account, in the host or in what the host
     * obeys. Parlour's own uploads use none, so without this PARLOUR_IN_CLEAR gives text. */
    bool (*connects_directly)(const char *account, void *data);
    /* The bare addresses of all contacts, one to a line, which are copied at once. Without it,
     * "Challenge…" lists those who are online. */
    const char *(*contacts)(const char *account, void *data);
    /* The path of the PNG or JPEG that the host has as that person's avatar, or NULL. It is copied
     * at once. `peer` may be the account itself. Another picture must have another path. */
    const char *(*avatar_file)(const char *account, ParlourPeerKind kind, const char *peer,
                               void *data);

    /* Since version 4. */

    unsigned abilities; /* of ParlourAbility */
    /* Takes the place of `say`, which must be set too. The message gets this `id`, by which its
     * bounce and its copies are known. The host then calls said(), at once or later. */
    void (*say_with_id)(const char *account, ParlourPeerKind kind, const char *peer,
                        const char *text, const char *id, void *data);
    /* The player has read that conversation at the board. */
    void (*mark_read)(const char *account, ParlourPeerKind kind, const char *peer, void *data);
    /* Without PARLOUR_FETCHES_MISSED_CHAT: shows a line that a lost connection swallowed as if it
     * had just come, and does not pass it to hear(). `sent_at` is a Unix time. If this is NULL,
     * `note` is used. */
    void (*show_missed)(const char *account, ParlourPeerKind kind, const char *peer,
                        const char *text, long long sent_at, void *data);
} ParlourHost;

typedef struct {
    const char *action; /* for run() */
    const char *label;  /* translated, with no mnemonic */
} ParlourMenuEntry;

/* What Parlour does for the host. */
typedef struct {
    size_t size;         /* sizeof (ParlourApi), as the library knows it */
    const char *release; /* such as "0.1.0" */

    /* Copies `host`. Gives NULL if its `size` or `send` is not set. */
    ParlourBridge *(*bridge_new)(const ParlourHost *host, void *data);
    /* Duel windows close and their duels are kept. The library may then be unloaded. */
    void (*bridge_free)(ParlourBridge *bridge);

    /* Call this once the resource is bound, before passing in any stanza of the account; with
     * PARLOUR_PASSES_COPIES, no sooner than the first presence is sent. `nickname` may be NULL. */
    void (*account_online)(ParlourBridge *bridge, const char *full_address, const char *nickname);
    void (*account_offline)(ParlourBridge *bridge, const char *account);

    /* Pass in every <message/> and <presence/>. True means that the stanza is Parlour's: the
     * host must neither show nor answer it. A presence is never Parlour's. */
    bool (*receive)(ParlourBridge *bridge, const char *account, const char *stanza);

    /* For an adapter that is loaded while the account is online, and so has missed presence.
     * State a room's own occupant (`self`) first. Stating somebody again does no harm. A host
     * that cannot list its contacts passes NULL for `address`, once. */
    void (*contact_present)(ParlourBridge *bridge, const char *account, const char *address);
    void (*occupant_present)(ParlourBridge *bridge, const char *account, const char *room,
                             const char *nick, bool self, bool may_speak);

    /* The entries for the menu of a peer of that kind, or for the main menu with
     * PARLOUR_PEER_NONE: count `index` up from 0 until NULL. They last as long as the bridge. */
    const ParlourMenuEntry *(*menu_entry)(ParlourBridge *bridge, ParlourPeerKind kind,
                                          size_t index);

    /* Does what a menu entry or a typed command says. Gives false for an unknown action; any
     * other failure goes to `problem`.
     *
     *   "challenge"   a contact or an occupant; to a room, the challenge is open to all. It is to
     *                 MineField; menu_entry() gives the actions for the other games
     *   "new"         lets the player choose the game and the terms first, and without a peer
     *                 the opponent too
     *   "watch"       a room: lists its games
     *   "accept", "decline", "cancel"
     *                 the newest invitation or challenge, with that peer if there is one
     *   "resume"      the account's unfinished duels
     *   "mastermind", "puzzle", "practice", "history", "settings"
     *                 take no peer
     *
     * Without a peer, `account` may be NULL, which stands for every account. */
    bool (*run)(ParlourBridge *bridge, const char *action, const char *account,
                ParlourPeerKind kind, const char *peer);

    /* Since version 2. */

    /* Does what the player typed after "/parlour" in the conversation with that peer. `account` is
     * NULL if it is no XMPP conversation. Gives NULL, or a sentence to show there, which lasts
     * until the next call: for an empty line, how the command is used. */
    const char *(*command)(ParlourBridge *bridge, const char *line, const char *account,
                           ParlourPeerKind kind, const char *peer);
    /* Like menu_entry(): the command's first words, each with a sentence of help as its label. */
    const ParlourMenuEntry *(*command_entry)(ParlourBridge *bridge, size_t index);

    /* Pass in each received line of conversation, as plain text after decryption. In a room, `peer`
     * is the speaker's room/nick. `stanza` is the <message/> as it came from the server, a carbon
     * copy or an archive result in its wrapper; with NULL the line is shown but never played. If
     * the player wrote it on another device, `peer` is whom it went to. `text` is empty if it could
     * not be decrypted. Always gives false: the host shows every line, moves included. */
    bool (*hear)(ParlourBridge *bridge, const char *account, ParlourPeerKind kind, const char *peer,
                 const char *text, const char *stanza);
    /* Pass in each line that the player writes to a contact or an occupant. Those that `chat` and
     * `say` sent are passed over if they come before those return, and must not come later. */
    void (*typed)(ParlourBridge *bridge, const char *account, ParlourPeerKind kind,
                  const char *peer, const char *text);
    void (*file_sent)(ParlourBridge *bridge, const char *account, const char *ticket, bool success);
    /* Whether a move by chat may be waiting on the server. For a host that leaves offline messages
     * to another client: it should take them this time. The account need not be online. */
    bool (*awaits_messages)(ParlourBridge *bridge, const char *account);

    /* Since version 3. */

    /* True the first time that it is asked for this user, in whichever host. The host then says in
     * one line how a game is started. */
    bool (*claim_first_hint)(ParlourBridge *bridge);

    /* Since version 4. */

    /* After `say_with_id`: whether the line has left, or was held back and will not be sent. */
    void (*said)(ParlourBridge *bridge, const char *account, const char *id, bool has_left);
} ParlourApi;

/* The library's only symbol. Pass PARLOUR_API_VERSION; NULL means that the library is too old.
 * It also binds the gettext domain "parlour". */
const ParlourApi *parlour_get_api(unsigned version);
typedef const ParlourApi *(*ParlourGetApi)(unsigned version);

#ifdef __cplusplus
}
#endif
