#include "plugin/core/match/dealer.h"

#include <gio/gio.h>

typedef struct {
    Dealer *dealer; /* NULL once it has lost interest; the worker does not read it */
    Position position;
    gsize work_limit;
    void *prepared;
    gboolean done;
} Job;

struct Dealer {
    gsize work_limit;
    DealerReady ready;
    void *data;
    Job *job;
};

static void job_free(Job *job)
{
    if (job->prepared)
        job->position.rules->free_prepared(job->prepared);
    g_free(job);
}

static void prepare(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    job->prepared = job->position.rules->prepare(&job->position, job->work_limit);
    g_task_return_boolean(task, TRUE);
}

static void on_prepared(GObject *source, GAsyncResult *result, gpointer data)
{
    Job *job = data;
    job->done = TRUE;
    if (job->dealer)
        job->dealer->ready(job->dealer->data);
    else
        job_free(job);
}

Dealer *dealer_new(gsize work_limit, DealerReady ready, void *data)
{
    Dealer *dealer = g_new0(Dealer, 1);
    *dealer = (Dealer){.work_limit = work_limit, .ready = ready, .data = data};
    return dealer;
}

void dealer_free(Dealer *dealer)
{
    dealer_prepare(dealer, NULL);
    g_free(dealer);
}

void dealer_prepare(Dealer *dealer, const Position *position)
{
    Job *old = dealer->job;
    if (old && position && old->position.moves == position->moves)
        return;
    dealer->job = NULL;
    if (old && old->done)
        job_free(old);
    else if (old)
        old->dealer = NULL;
    if (!position || !position->rules->prepare)
        return;

    dealer->job = g_new0(Job, 1);
    *dealer->job = (Job){.dealer = dealer, .position = *position, .work_limit = dealer->work_limit};
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_prepared, dealer->job);
    g_task_set_task_data(task, dealer->job, NULL);
    g_task_run_in_thread(task, prepare);
}

gboolean dealer_get(Dealer *dealer, const Position *position, const void **prepared)
{
    dealer_prepare(dealer, position);
    *prepared = dealer->job && dealer->job->done ? dealer->job->prepared : NULL;
    return !dealer->job || dealer->job->done;
}
