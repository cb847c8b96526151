#include "client/bot/room/stand-in-list.h"

#include "client/bot/room/stand-in.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"

/* ejabberd allows an account ten connections, and then drops the oldest: the bot's own. */
#define MOST_STAND_INS 8
#define SWEEP_INTERVAL (6 * 60 * DUEL_MINUTE)

typedef struct {
    StandInList *list;
    StandInFile *file;
    StandIn *stand_in; /* or NULL while it is away */
    gboolean gave_up;  /* during this stay of its member, so it does not come back unasked */
} Member;

struct StandInList {
    BotSession *bot_session;
    const RoomOption *room;
    Scorer *scorer;
    Account *account;
    GPtrArray *members;
    Alarm *review;
    Alarm *sweep;
};

/* In all of the bot's rooms. */
static guint connections;

static void save(const Member *member)
{
    stand_in_file_save(member->file, account_address(member->list->account));
}

static void send_away(Member *member)
{
    if (!member->stand_in)
        return;
    connections--;
    g_clear_pointer(&member->stand_in, stand_in_free);
    save(member);
}

static void member_free(void *data)
{
    Member *member = data;
    send_away(member);
    stand_in_file_free(member->file);
    g_free(member);
}

static Member *add_member(StandInList *list, StandInFile *file)
{
    Member *member = g_new(Member, 1);
    *member = (Member){.list = list, .file = file};
    g_ptr_array_add(list->members, member);
    return member;
}

/* Where the room does not say who is who, the nick must do; a game then asks for its number. */
static gboolean is_here(const Member *member)
{
    const StandInFile *file = member->file;
    g_autofree char *holder =
        presence_identity(account_presence(member->list->account), file->guest);
    return holder &&
           (!identity_outlasts_stay(file->identity) || identities_match(file->identity, holder));
}

static void on_changed(void *data, const PublicKey *key, gboolean is_unfinished)
{
    Member *member = data;
    const StandInList *list = member->list;
    const char *person = bot_rooms_person(list->bot_session->rooms, member->file->guest);
    if (person && is_here(member))
        scorer_note_player(list->scorer, list->room->address, key, person);
    if (is_unfinished == member->file->is_unfinished)
        return;
    member->file->is_unfinished = is_unfinished;
    save(member);
}

static void on_done(void *data, const char *problem)
{
    Member *member = data;
    member->gave_up = is_here(member);
    if (problem && member->gave_up)
        account_say(member->list->account, PEER_OCCUPANT, member->file->guest, problem);
    send_away(member);
    alarm_set(member->list->review, 0);
}

static void bring(Member *member)
{
    static const StandInHandlers handlers = {.changed = on_changed, .done = on_done};
    const StandInList *list = member->list;
    connections++;
    save(member);
    member->stand_in =
        stand_in_new(list->bot_session->options, list->room, member->file, &handlers, member);
}

/* Somebody else who has the nick must not play in the member's name. */
static void note_absence(Member *member)
{
    member->gave_up = FALSE;
    if (presence_has(account_presence(member->list->account), member->file->guest))
        send_away(member);
}

static gboolean is_wanted(const Member *member)
{
    return member->stand_in || member->file->is_unfinished;
}

static void review(void *data)
{
    const StandInList *list = data;
    if (!account_room(list->account, list->room->address))
        return;
    for (guint i = 0; i < list->members->len; i++) {
        if (is_wanted(list->members->pdata[i]) && !is_here(list->members->pdata[i]))
            note_absence(list->members->pdata[i]);
    }
    for (guint i = 0; i < list->members->len && connections < MOST_STAND_INS; i++) {
        Member *member = list->members->pdata[i];
        if (member->file->is_unfinished && !member->stand_in && !member->gave_up && is_here(member))
            bring(member);
    }
}

static void on_peer_event(StandInList *list, const PeerEvent *event)
{
    if (!event_concerns(event, list->room->address))
        return;
    for (guint i = 0; i < list->members->len && event->renamed; i++) {
        Member *member = list->members->pdata[i];
        if (!member->stand_in || !g_str_equal(member->file->guest, event->from))
            continue;
        g_free(member->file->guest);
        member->file->guest = g_strdup(event->renamed);
        save(member);
    }
    review(list);
}

static gboolean has_id(gconstpointer member, gconstpointer id)
{
    return g_str_equal(((const Member *)member)->file->id, id);
}

/* Those that are away are read anew, less the ones whose time is up. */
static void sweep(void *data)
{
    StandInList *list = data;
    for (guint i = list->members->len; i-- > 0;) {
        const Member *member = list->members->pdata[i];
        if (member->stand_in)
            save(member);
        else
            g_ptr_array_remove_index(list->members, i);
    }
    g_autoptr(GPtrArray) files = stand_in_files_load(
        account_address(list->account), list->room->address, g_get_real_time() / G_USEC_PER_SEC);
    for (guint i = 0; i < files->len; i++) {
        StandInFile *file = files->pdata[i];
        if (g_ptr_array_find_with_equal_func(list->members, file->id, has_id, NULL))
            stand_in_file_free(file);
        else
            add_member(list, file);
    }
    alarm_set(list->review, 0);
    alarm_set(list->sweep, clock_now() + SWEEP_INTERVAL);
}

static Member *find_member(const StandInList *list, const char *guest)
{
    Member *found = NULL;
    for (guint i = 0; i < list->members->len; i++) {
        Member *member = list->members->pdata[i];
        if (g_str_equal(member->file->guest, guest) && is_here(member) &&
            (!found || member->stand_in))
            found = member;
    }
    return found;
}

/* That of a member who has changed their nick since. A room would take two of our connections under
 * one nick for one occupant. */
static gboolean is_taken(const StandInList *list, const char *nick, const char *guest)
{
    gboolean is = FALSE;
    for (guint i = 0; i < list->members->len; i++) {
        const Member *member = list->members->pdata[i];
        is |= is_wanted(member) && g_str_equal(member->file->nick, nick) &&
              !g_str_equal(member->file->guest, guest);
    }
    return is;
}

static char *choose_nick(const StandInList *list, const char *guest)
{
    char *nick = stand_in_nick_for(jid_resource(guest));
    for (guint number = 2; is_taken(list, nick, guest); number++) {
        g_autofree char *numbered = g_strdup_printf("%s%u", jid_resource(guest), number);
        g_free(nick);
        nick = stand_in_nick_for(numbered);
    }
    return nick;
}

gboolean stand_in_list_seat(StandInList *list, const char *guest)
{
    g_autofree char *identity = presence_identity(account_presence(list->account), guest);
    Member *member = find_member(list, guest);
    /* They have left since they asked. */
    if (!identity)
        return TRUE;
    if (!(member && member->stand_in) && connections == MOST_STAND_INS)
        return FALSE;
    if (!member)
        member = add_member(list, stand_in_file_new(guest, identity));
    if (!is_wanted(member)) {
        g_free(member->file->nick);
        member->file->nick = choose_nick(list, guest);
    }
    if (!member->stand_in)
        bring(member);
    stand_in_join(member->stand_in);
    return TRUE;
}

gboolean stand_in_list_is_seating(const StandInList *list)
{
    gboolean is_seating = FALSE;
    for (guint i = 0; i < list->members->len; i++) {
        const Member *member = list->members->pdata[i];
        is_seating |= member->stand_in && stand_in_is_joining(member->stand_in);
    }
    return is_seating;
}

StandInList *stand_in_list_new(BotSession *bot_session, const RoomOption *room, Scorer *scorer)
{
    StandInList *list = g_new(StandInList, 1);
    MatchList *matches = core_matches(bot_session->core, bot_session_address(bot_session));
    *list = (StandInList){.bot_session = bot_session,
                          .room = room,
                          .scorer = scorer,
                          .account = match_list_account(matches),
                          .members = g_ptr_array_new_with_free_func(member_free),
                          .review = alarm_new(review, list),
                          .sweep = alarm_new(sweep, list)};
    g_signal_connect_swapped(list->account, "peer-event", G_CALLBACK(on_peer_event), list);
    sweep(list);
    return list;
}

void stand_in_list_free(StandInList *list)
{
    g_signal_handlers_disconnect_by_data(list->account, list);
    g_ptr_array_unref(list->members);
    alarm_free(list->review);
    alarm_free(list->sweep);
    g_free(list);
}
