/* The core's public face: settings, and finding the account that a call is about. */
#include "plugin/core/internal.h"

enum {
    PRESENT_MATCH,
    PRESENT_GALLERY,
    PROBLEM,
    ACTIVITY_CHANGED,
    SIGNALS,
};

enum {
    ACTIVITY_BUSY = 1 << 0,
    ACTIVITY_LIVE = 1 << 1,
};

static guint signals[SIGNALS];

G_DEFINE_FINAL_TYPE(Core, core, G_TYPE_OBJECT)

static void core_dispose(GObject *object)
{
    g_hash_table_remove_all(PARLOUR_CORE(object)->accounts);
    G_OBJECT_CLASS(core_parent_class)->dispose(object);
}

static void core_finalize(GObject *object)
{
    Core *core = PARLOUR_CORE(object);
    g_hash_table_unref(core->accounts);
    g_free(core->player_name);
    G_OBJECT_CLASS(core_parent_class)->finalize(object);
}

static guint add_signal(const char *name, GType parameter)
{
    return g_signal_new(name, CORE_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                        parameter == G_TYPE_NONE ? 0 : 1, parameter);
}

static void core_class_init(CoreClass *class)
{
    G_OBJECT_CLASS(class)->dispose = core_dispose;
    G_OBJECT_CLASS(class)->finalize = core_finalize;
    signals[PRESENT_MATCH] = add_signal("present-match", MATCH_TYPE);
    signals[PRESENT_GALLERY] = add_signal("present-gallery", GALLERY_TYPE);
    signals[PROBLEM] = add_signal("problem", G_TYPE_STRING);
    signals[ACTIVITY_CHANGED] = add_signal("activity-changed", G_TYPE_NONE);
}

static void core_init(Core *core)
{
    core->accounts =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)account_free);
    core->match_limit = G_MAXUINT;
    core->state_limit = DEAL_STATE_LIMIT;
}

Core *core_new(const CoreHost *host, void *data)
{
    Core *core = g_object_new(CORE_TYPE, NULL);
    core->host = host;
    core->host_data = data;
    return core;
}

void core_set_player_name(Core *core, const char *name)
{
    g_free(core->player_name);
    core->player_name = player_name_clean(name);
}

void core_set_inviters(Core *core, Inviters inviters)
{
    core->inviters = inviters;
}

void core_set_match_limit(Core *core, guint limit)
{
    core->match_limit = limit;
}

void core_set_no_display(Core *core, gboolean no_display)
{
    core->no_display = no_display;
}

void core_present(Core *core, Match *match)
{
    g_signal_emit(core, signals[PRESENT_MATCH], 0, match);
}

void core_report(Core *core, const char *problem)
{
    g_signal_emit(core, signals[PROBLEM], 0, problem);
}

static Account *find_account(Core *core, const char *address)
{
    g_autofree char *bare = jid_bare(address);
    return g_hash_table_lookup(core->accounts, bare);
}

/* For what the player asked for, who must be told why nothing happens. */
static Account *require_online(Core *core, const char *address)
{
    Account *account = find_account(core, address);
    if (account && account->online)
        return account;
    g_autofree char *problem = g_strdup_printf(_("The account %s is offline."), address);
    core_report(core, problem);
    return NULL;
}

void core_account_online(Core *core, const char *full_address, const char *nickname)
{
    Account *ours = find_account(core, full_address);
    if (!ours) {
        ours = account_new(core, full_address);
        g_hash_table_insert(core->accounts, ours->address, ours);
    }
    g_free(ours->nickname);
    ours->nickname = nickname && *nickname ? g_strdup(nickname) : jid_local(ours->address);
    account_set_online(ours, FALSE);
    account_set_online(ours, TRUE);
    core_check_activity(core);
}

void core_account_offline(Core *core, const char *account)
{
    Account *ours = find_account(core, account);
    if (ours)
        account_set_online(ours, FALSE);
}

void core_receive(Core *core, const char *account, const char *stanza, gboolean from_contact)
{
    Account *ours = find_account(core, account);
    if (ours && ours->online)
        account_receive(ours, stanza, from_contact);
}

void core_challenge(Core *core, const char *account, PeerKind kind, const char *peer,
                    const char *label, gboolean watchable)
{
    Account *ours = require_online(core, account);
    if (ours)
        invitations_call(ours, kind, peer, label, (Terms){.watchable = watchable}, PLAYER_A);
}

static void resume_duels(Account *account, const char *peer)
{
    g_autofree char *bare = peer ? jid_bare(peer) : NULL;
    account_load(account, peer, TRUE);
    g_autoptr(GPtrArray) matches = account_matches(account);
    for (guint i = 0; i < matches->len; i++) {
        Match *match = matches->pdata[i];
        if (match_phase(match) != MATCH_PLAYING || (bare && !g_str_equal(bare, match->counterpart)))
            continue;
        if (match->parked && peer)
            duel_note_absence(match->duel, clock_now());
        match->needs_storing |= match->parked;
        match->parked = FALSE;
        /* A contact who reappears may be on another device: wait until their Parlour answers. */
        if (!peer)
            match->wants_presenting = match->asked_for = TRUE;
        match_linger(match);
        match_pump_soon(match);
    }
}

void core_resume(Core *core, const char *account, const char *peer)
{
    Account *ours = find_account(core, account);
    if (ours && ours->online)
        resume_duels(ours, peer);
    core_check_activity(core);
}

void core_open_gallery(Core *core, const char *account, const char *room)
{
    Account *ours = require_online(core, account);
    if (!ours)
        return;
    g_autofree char *bare = jid_bare(room);
    g_autoptr(Gallery) gallery = NULL;
    for (guint i = 0; !gallery && i < ours->galleries->len; i++) {
        if (g_str_equal(gallery_room(ours->galleries->pdata[i]), bare))
            gallery = g_object_ref(ours->galleries->pdata[i]);
    }
    if (!gallery)
        gallery = gallery_new(ours, bare);
    gallery_refresh(gallery);
    g_signal_emit(core, signals[PRESENT_GALLERY], 0, gallery);
    core_check_activity(core);
}

Match *core_find_match(Core *core, const char *account, MatchPhase phase, const char *peer)
{
    Account *ours = find_account(core, account);
    g_autofree char *wanted = peer ? jid_normalise(peer) : NULL;
    for (guint i = ours ? ours->matches->len : 0; i-- > 0;) {
        Match *match = ours->matches->pdata[i];
        gboolean is_with_peer = !wanted || g_str_equal(wanted, match->counterpart) ||
                                g_strcmp0(wanted, match->address) == 0;
        if (match_phase(match) == phase && is_with_peer)
            return match;
    }
    return NULL;
}

static guint activity_of(const Account *account)
{
    guint activity = pacer_is_empty(account->pacer) ? 0 : ACTIVITY_BUSY;
    if (account->galleries->len > 0 || account->watches->len > 0)
        activity |= ACTIVITY_BUSY | ACTIVITY_LIVE;
    for (guint i = 0; i < account->matches->len; i++) {
        const Match *match = account->matches->pdata[i];
        if (match->presented || match->lingers_until != 0 || storing_is_behind(match))
            activity |= ACTIVITY_BUSY;
        if (match_is_live(match))
            activity |= ACTIVITY_LIVE;
    }
    return activity;
}

static guint current_activity(Core *core)
{
    guint activity = 0;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, core->accounts);
    for (gpointer account; g_hash_table_iter_next(&iter, NULL, &account);)
        activity |= activity_of(account);
    return activity;
}

void core_check_activity(Core *core)
{
    guint activity = current_activity(core);
    if (activity == core->activity)
        return;
    core->activity = activity;
    g_signal_emit(core, signals[ACTIVITY_CHANGED], 0);
}

gboolean core_is_busy(Core *core)
{
    return (current_activity(core) & ACTIVITY_BUSY) != 0;
}

gboolean core_is_live(Core *core)
{
    return (current_activity(core) & ACTIVITY_LIVE) != 0;
}
