#include "client/bot/room/watch-chat.h"

#include <glib/gi18n-lib.h>

#include "client/bot/answer-limit.h"
#include "plugin/core/clock.h"
#include "plugin/core/room/room-lines.h"
#include "plugin/core/room/watch-links.h"
#include "plugin/core/seats/chat/dialogue/typing.h"
#include "plugin/core/seats/chat/input.h"

/* Whoever asks too early gets the link if a game begins within this time. */
#define PROMISE_TIME (30 * DUEL_MINUTE)
#define MOST_PROMISES 200
#define BOUNCE_TIME (10 * DUEL_SECOND)

struct WatchChat {
    BotSession *bot_session;
    const char *room;
    Account *account;
    WatchLinks *links;
    AnswerLimit *limit;
    GHashTable *promises; /* until when, by occupant */
    gint64 whispered_at;
};

static gboolean forbids_private(const WatchChat *self)
{
    const Membership *room = account_room(self->account, self->room);
    return room && room->forbids_private;
}

static void tell(WatchChat *self, const char *occupant, const char *text)
{
    if (!forbids_private(self)) {
        self->whispered_at = clock_now();
        account_say(self->account, PEER_OCCUPANT, occupant, text);
    } else if (answer_limit_take(self->limit, self->room, ANSWERS_A_PERIOD)) {
        account_tell_room(self->account, self->room, text);
    }
}

static void keep_promises(void *data)
{
    WatchChat *self = data;
    g_autofree char *text =
        g_hash_table_size(self->promises) ? watch_links_describe(self->links) : NULL;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, self->promises);
    gboolean all_have_read = FALSE;
    for (void *occupant, *until; text && g_hash_table_iter_next(&iter, &occupant, &until);) {
        if (clock_now() < *(gint64 *)until && !all_have_read) {
            all_have_read = forbids_private(self);
            tell(self, occupant, text);
        }
        g_hash_table_iter_remove(&iter);
    }
}

static void answer(WatchChat *self, const char *occupant)
{
    g_autofree char *text = watch_links_describe(self->links);
    gint64 until = clock_now() + PROMISE_TIME;
    if (!text && g_hash_table_size(self->promises) < MOST_PROMISES)
        g_hash_table_insert(self->promises, g_strdup(occupant), g_memdup2(&until, sizeof until));
    tell(self, occupant,
         text ? text : _("Nobody is playing just now. You get a link when the next duel begins."));
}

static gboolean says_watch(const WatchChat *self, const char *text)
{
    const Membership *room = account_room(self->account, self->room);
    g_autofree char *own = typing_own_words(text, room ? room->nick : NULL);
    g_autofree char *simple = typing_simplify(own);
    g_autofree char *plain = guest_words_drop_courtesies(simple);
    return g_strcmp0(guest_words_skip(plain, ROOM_WATCH_WORD), "") == 0;
}

static gboolean on_line(const ChatLine *line, void *data)
{
    WatchChat *self = data;
    g_autofree char *bare = jid_bare(line->peer);
    if (!g_str_equal(bare, self->room) || strlen(line->text) > GUEST_INPUT_MAX_BYTES ||
        !says_watch(self, line->text))
        return FALSE;
    g_autofree char *speaker = g_strjoin("/", line->peer, line->nick, NULL);
    if (answer_limit_take(self->limit, speaker, ANSWERS_A_PERIOD))
        answer(self, speaker);
    return TRUE;
}

static void on_peer_event(WatchChat *self, const PeerEvent *event)
{
    if (event->kind == EVENT_DEPARTURE)
        g_hash_table_remove(self->promises, event->from);
    /* A room says that it forbids private messages only by refusing one. */
    if (event->kind == EVENT_BOUNCE && event_concerns(event, self->room) && forbids_private(self) &&
        clock_now() < self->whispered_at + BOUNCE_TIME) {
        self->whispered_at = 0;
        answer(self, event->from);
    }
}

WatchChat *watch_chat_new(BotSession *bot_session, const char *room)
{
    WatchChat *self = g_new(WatchChat, 1);
    MatchList *matches = core_matches(bot_session->core, bot_session_address(bot_session));
    *self = (WatchChat){.bot_session = bot_session,
                        .room = room,
                        .account = match_list_account(matches),
                        .limit = answer_limit_new(),
                        .promises = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    self->links = watch_links_new(matches, room, keep_promises, self);
    bot_chat_add_filter(bot_session->chat, on_line, self);
    g_signal_connect_swapped(self->account, "peer-event", G_CALLBACK(on_peer_event), self);
    return self;
}

void watch_chat_free(WatchChat *self)
{
    g_signal_handlers_disconnect_by_data(self->account, self);
    bot_chat_remove_filter(self->bot_session->chat, self);
    watch_links_free(self->links);
    g_hash_table_unref(self->promises);
    answer_limit_free(self->limit);
    g_free(self);
}
