#include "plugin/core/internal.h"

#define ASKING_TIME (3 * DUEL_SECOND)
#define LISTINGS_LIMIT 200
#define LISTINGS_PER_NICK 50
/* A visitor cannot ask the room, and asks this many occupants one by one. */
#define PRIVATE_QUESTIONS 80

struct _Gallery {
    GObject parent;
    Account *account; /* NULL once the core is gone */
    char *room;
    GPtrArray *listings;
    gboolean is_asking;
    Alarm *alarm;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE(Gallery, gallery, G_TYPE_OBJECT)

static void listing_free(Listing *listing)
{
    g_free(listing->id);
    g_free(listing->host);
    g_free(listing->partner);
    g_free(listing->names[PLAYER_A]);
    g_free(listing->names[PLAYER_B]);
    g_free(listing);
}

void gallery_detach(Gallery *gallery)
{
    g_ptr_array_remove(gallery->account->galleries, gallery);
    gallery->account = NULL;
}

static void gallery_finalize(GObject *object)
{
    Gallery *gallery = PARLOUR_GALLERY(object);
    if (gallery->account) {
        Core *core = gallery->account->core;
        gallery_detach(gallery);
        core_check_activity(core);
    }
    alarm_free(gallery->alarm);
    g_ptr_array_unref(gallery->listings);
    g_free(gallery->room);
    G_OBJECT_CLASS(gallery_parent_class)->finalize(object);
}

static void gallery_class_init(GalleryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gallery_finalize;
    changed_signal = g_signal_new("changed", GALLERY_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void on_asking_over(void *data)
{
    Gallery *gallery = data;
    gallery->is_asking = FALSE;
    g_signal_emit(gallery, changed_signal, 0);
}

static void gallery_init(Gallery *gallery)
{
    gallery->listings = g_ptr_array_new_with_free_func((GDestroyNotify)listing_free);
    gallery->alarm = alarm_new(on_asking_over, gallery);
}

Gallery *gallery_new(Account *account, const char *room)
{
    Gallery *gallery = g_object_new(GALLERY_TYPE, NULL);
    gallery->account = account;
    gallery->room = g_strdup(room);
    g_ptr_array_add(account->galleries, gallery);
    return gallery;
}

const char *gallery_room(Gallery *gallery)
{
    return gallery->room;
}

const GPtrArray *gallery_listings(Gallery *gallery)
{
    return gallery->listings;
}

static const Room *current_room(const Gallery *gallery)
{
    return gallery->account ? roster_room(gallery->account->roster, gallery->room) : NULL;
}

const char *gallery_status(Gallery *gallery)
{
    const Room *room = current_room(gallery);
    if (!room)
        return _("You are not in the room.");
    if (!room_lets_us_speak(room) && room->forbids_private)
        return _("This room leaves no way to ask for its games: a visitor may not speak here, and "
                 "private messages cannot be used.");
    return gallery->is_asking ? _("Asking the room for its games…")
                              : _("No game that can be watched is running in this room.");
}

static void ask_one_by_one(Gallery *gallery, const XmlNode *question)
{
    const Roster *roster = gallery->account->roster;
    g_autoptr(GPtrArray) occupants = roster_list(roster, gallery->room);
    guint asked = 0;
    for (guint i = 0; i < occupants->len && asked < PRIVATE_QUESTIONS; i++) {
        if (roster_is_visitor(roster, occupants->pdata[i]))
            continue;
        account_send(gallery->account, question, ROUTE_PRIVATE, occupants->pdata[i]);
        asked++;
    }
}

void gallery_refresh(Gallery *gallery)
{
    const Room *room = current_room(gallery);
    g_autoptr(XmlNode) question = message_new(MESSAGE_LIST, NULL);
    g_ptr_array_set_size(gallery->listings, 0);
    if (room && room_lets_us_speak(room))
        account_send(gallery->account, question, ROUTE_ROOM, gallery->room);
    else if (room && !room->forbids_private && pacer_is_empty(gallery->account->pacer))
        ask_one_by_one(gallery, question);
    gallery->is_asking = TRUE;
    alarm_set(gallery->alarm, clock_now() + ASKING_TIME);
    g_signal_emit(gallery, changed_signal, 0);
}

static gboolean is_player_in(const Listing *listing, const char *nick)
{
    return g_str_equal(listing->host, nick) || g_str_equal(listing->partner, nick);
}

static Listing *read_listing(const XmlNode *element, const char *nick)
{
    guint64 scores[2];
    if (!xml_get(element, "with") ||
        !attribute_get_number(element, "a-score", FIELD_MAX_MINES, &scores[PLAYER_A]) ||
        !attribute_get_number(element, "b-score", FIELD_MAX_MINES, &scores[PLAYER_B]))
        return NULL;
    Listing *listing = g_new0(Listing, 1);
    *listing = (Listing){
        .id = g_strdup(xml_get(element, "id")),
        .host = g_strdup(nick),
        .partner = g_strdup(xml_get(element, "with")),
        .names = {player_name_clean(xml_get(element, "a-name")),
                  player_name_clean(xml_get(element, "b-name"))},
        .score = {(guint)scores[PLAYER_A], (guint)scores[PLAYER_B]},
    };
    return listing;
}

/* Only a listing's own players can replace or end it; anyone else's is one more entry. */
static gboolean find_listing(const Gallery *gallery, const XmlNode *element, const char *nick,
                             guint *index)
{
    for (*index = 0; *index < gallery->listings->len; ++*index) {
        const Listing *listing = gallery->listings->pdata[*index];
        const char *with = xml_get(element, "with");
        if (xml_is(element, "id", listing->id) && is_player_in(listing, nick) &&
            (!with || is_player_in(listing, with)))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_space_for(const Gallery *gallery, const char *nick)
{
    guint by_nick = 0;
    for (guint i = 0; i < gallery->listings->len; i++)
        by_nick += g_str_equal(((Listing *)gallery->listings->pdata[i])->host, nick);
    return gallery->listings->len < LISTINGS_LIMIT && by_nick < LISTINGS_PER_NICK;
}

void gallery_receive(Gallery *gallery, const Message *message, const Origin *origin)
{
    g_autofree char *room = jid_bare(origin->from);
    const char *nick = jid_resource(origin->from);
    if ((message->kind != MESSAGE_LISTING && message->kind != MESSAGE_END) ||
        !g_str_equal(room, gallery->room))
        return;
    guint index = 0;
    gboolean is_known = find_listing(gallery, message->element, nick, &index);
    if (is_known)
        g_ptr_array_remove_index(gallery->listings, index);
    Listing *listing = message->kind == MESSAGE_LISTING && has_space_for(gallery, nick)
                           ? read_listing(message->element, nick)
                           : NULL;
    if (listing)
        g_ptr_array_insert(gallery->listings, (int)index, listing);
    if (listing || is_known)
        g_signal_emit(gallery, changed_signal, 0);
}

void gallery_notice(Gallery *gallery, const Stanza *stanza)
{
    g_autofree char *room = stanza ? jid_bare(stanza->from) : NULL;
    if (!stanza ||
        (g_str_equal(room, gallery->room) && (stanza->is_self || stanza->kind == STANZA_BOUNCE)))
        gallery_refresh(gallery);
}

Watch *gallery_watch(Gallery *gallery, const Listing *listing)
{
    return watch_new(gallery->account, gallery->room, listing);
}
