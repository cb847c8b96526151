#include "client/bot/web/live-pages.h"

#include <microhttpd.h>

#include "client/bot/web/catalogues.h"
#include "client/bot/web/page-state.h"
#include "client/bot/web/parsing.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"

/* Less than any proxy's patience, and than PAGE_OPEN_TIME. */
#define WAIT_TIME (24 * DUEL_SECOND)
#define ROUND_TIME DUEL_SECOND
#define RATE_TIME (10 * DUEL_SECOND)

/* A link's player, or all who watch them. */
typedef struct {
    GQueue waiting; /* of Question, the oldest first */
    guint requests; /* since `counted_at` */
} Audience;

typedef struct {
    Audience player;
    Audience watchers;
    gboolean has_changed;
} Page;

typedef struct {
    HttpRequest *request;
    Pass pass;
    guint language;
    const char *seen; /* or NULL */
    gint64 until;
} Question;

struct LivePages {
    Core *core;
    char *account;
    GHashTable *pages; /* id -> Page */
    GQueue changed;    /* of Page */
    Alarm *news;
    Alarm *round;
    gint64 counted_at;
    guint waiting;
    guint watching;
    guint64 serial; /* of the answers, which may overtake each other */
};

/* FALSE if it has been refused. */
static gboolean visit_page(const LivePages *self, const Question *question, PageVisit *visit)
{
    MatchList *matches = core_matches(self->core, self->account);
    const Pass *pass = &question->pass;
    if (matches && page_visit_begin(visit, matches, pass->token, *pass->key ? pass->key : NULL))
        return TRUE;
    http_request_refuse(question->request,
                        matches ? MHD_HTTP_NOT_FOUND : MHD_HTTP_SERVICE_UNAVAILABLE);
    return FALSE;
}

/* FALSE if there is nothing new to tell. */
static gboolean tell_state(LivePages *self, const Question *question, const PageVisit *visit)
{
    if (!page_visit_is_ready(visit))
        return FALSE;
    catalogue_enter(question->language);
    g_autofree char *state = page_state_write(visit);
    catalogue_leave();
    g_autofree char *tag = token_digest(state);
    if (g_strcmp0(tag, question->seen) == 0)
        return FALSE;
    g_autofree char *stamp = g_strdup_printf("%s %" G_GUINT64_FORMAT " %" G_GINT64_FORMAT, tag,
                                             ++self->serial, clock_now());
    http_request_answer(question->request, MHD_HTTP_OK, "application/json", state,
                        (const char *const[]){"Parlour-State", stamp, NULL});
    return TRUE;
}

static void forget(LivePages *self, Page *page, Audience *audience, GList *link)
{
    self->waiting--;
    self->watching -= audience == &page->watchers;
    g_free(link->data);
    g_queue_delete_link(&audience->waiting, link);
}

static void tell_audience(LivePages *self, Page *page, Audience *audience)
{
    for (GList *link = audience->waiting.head, *next; link; link = next) {
        next = link->next;
        PageVisit visit;
        if (!visit_page(self, link->data, &visit) || tell_state(self, link->data, &visit))
            forget(self, page, audience, link);
    }
}

static void tell_news(void *data)
{
    LivePages *self = data;
    for (guint count = self->changed.length; count > 0; count--) {
        Page *page = g_queue_pop_head(&self->changed);
        page->has_changed = FALSE;
        tell_audience(self, page, &page->player);
        tell_audience(self, page, &page->watchers);
    }
}

void live_pages_note_change(const char *page_id, void *pages)
{
    LivePages *self = pages;
    Page *page = g_hash_table_lookup(self->pages, page_id);
    if (!page || page->has_changed)
        return;
    page->has_changed = TRUE;
    g_queue_push_tail(&self->changed, page);
    alarm_set(self->news, 0);
}

static void release(LivePages *self, Page *page, Audience *audience, gint64 now)
{
    while (audience->waiting.head && ((Question *)audience->waiting.head->data)->until <= now) {
        http_request_refuse(((Question *)audience->waiting.head->data)->request,
                            MHD_HTTP_NO_CONTENT);
        forget(self, page, audience, audience->waiting.head);
    }
}

static void go_round_at(LivePages *self, gint64 now)
{
    gboolean counts_anew = now - self->counted_at >= RATE_TIME;
    self->counted_at = counts_anew ? now : self->counted_at;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, self->pages);
    for (Page *page; g_hash_table_iter_next(&iter, NULL, (void **)&page);) {
        release(self, page, &page->player, now);
        release(self, page, &page->watchers, now);
        if (!counts_anew)
            continue;
        page->player.requests = page->watchers.requests = 0;
        if (!page->player.waiting.head && !page->watchers.waiting.head && !page->has_changed)
            g_hash_table_iter_remove(&iter);
    }
}

static void go_round(void *data)
{
    LivePages *self = data;
    go_round_at(self, clock_now());
    if (g_hash_table_size(self->pages) > 0)
        alarm_set(self->round, clock_now() + ROUND_TIME);
}

static Audience *audience_of(LivePages *self, const PageVisit *visit)
{
    const char *id = page_visit_id(visit);
    Page *page = g_hash_table_lookup(self->pages, id);
    if (g_hash_table_size(self->pages) == 0)
        alarm_set(self->round, clock_now() + ROUND_TIME);
    if (!page)
        g_hash_table_insert(self->pages, g_strdup(id), page = g_new0(Page, 1));
    return visit->access == PAGE_PLAYING ? &page->player : &page->watchers;
}

/* NULL if the request has been refused. */
static Audience *admit(LivePages *self, Question *question, PageVisit *visit)
{
    if (!parse_pass(http_request_header(question->request, "Parlour-Pass"), &question->pass)) {
        http_request_refuse(question->request, MHD_HTTP_NOT_FOUND);
        return NULL;
    }
    if (!visit_page(self, question, visit))
        return NULL;
    Audience *audience = audience_of(self, visit);
    if (audience->requests >= LIVE_REQUESTS_PER_TEN_SECONDS) {
        http_request_refuse(question->request, MHD_HTTP_TOO_MANY_REQUESTS);
        return NULL;
    }
    audience->requests++;
    page_visit_note(visit);
    return audience;
}

static void answer_or_wait(LivePages *self, const Question *question, const PageVisit *visit)
{
    if (tell_state(self, question, visit))
        return;
    Audience *audience = audience_of(self, visit);
    gboolean watches = visit->access != PAGE_PLAYING;
    if (audience->waiting.length >= (watches ? LIVE_MOST_WATCHERS : LIVE_MOST_PLAYERS_TABS)) {
        http_request_refuse(question->request, MHD_HTTP_TOO_MANY_REQUESTS);
    } else if (self->waiting >= LIVE_MOST_PAGES ||
               (watches && self->watching >= LIVE_MOST_WATCHERS_IN_ALL)) {
        http_request_refuse(question->request, MHD_HTTP_SERVICE_UNAVAILABLE);
    } else {
        g_queue_push_tail(&audience->waiting, g_memdup2(question, sizeof *question));
        self->waiting++;
        self->watching += watches;
    }
}

void live_pages_ask(LivePages *pages, HttpRequest *request, guint language)
{
    Question question = {.request = request,
                         .language = language,
                         .seen = http_request_argument(request, "seen"),
                         .until = clock_now() + WAIT_TIME};
    PageVisit visit;
    if (admit(pages, &question, &visit))
        answer_or_wait(pages, &question, &visit);
}

void live_pages_choose(LivePages *pages, HttpRequest *request, guint language)
{
    Question question = {
        .request = request, .language = language, .until = clock_now() + WAIT_TIME};
    PageVisit visit;
    PageChoice choice;
    if (!parse_choice(http_request_body(request), &choice)) {
        http_request_refuse(request, MHD_HTTP_BAD_REQUEST);
        return;
    }
    if (!admit(pages, &question, &visit))
        return;
    if (!page_visit_is_ready(&visit)) {
        http_request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE);
        return;
    }
    page_visit_choose(&visit, &choice);
    /* The link may lead to another game now. */
    if (visit_page(pages, &question, &visit))
        answer_or_wait(pages, &question, &visit);
}

LivePages *live_pages_new(Core *core, const char *account)
{
    LivePages *self = g_new(LivePages, 1);
    *self = (LivePages){.core = core,
                        .account = g_strdup(account),
                        .pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                        .news = alarm_new(tell_news, self),
                        .round = alarm_new(go_round, self),
                        .counted_at = clock_now()};
    return self;
}

void live_pages_free(LivePages *pages)
{
    go_round_at(pages, DUEL_NEVER);
    alarm_free(pages->news);
    alarm_free(pages->round);
    g_queue_clear(&pages->changed);
    g_hash_table_unref(pages->pages);
    g_free(pages->account);
    g_free(pages);
}
