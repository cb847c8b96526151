#include "plugin/core/match/dealer.h"

#include <gio/gio.h>

typedef struct {
    Dealer *dealer; /* NULL once it has lost interest; the worker does not read it */
    Field field;
    gsize state_limit;
    DealTable *table;
    gboolean done;
} Job;

struct Dealer {
    gsize state_limit;
    DealerReady ready;
    void *data;
    Job *job;
    Layout layout;
};

static void job_free(Job *job)
{
    g_clear_pointer(&job->table, deal_table_free);
    g_free(job);
}

static void count_layouts(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    job->table = deal_table_new(&job->field, job->state_limit, NULL);
    g_task_return_boolean(task, TRUE);
}

static void on_counted(GObject *source, GAsyncResult *result, gpointer data)
{
    Job *job = data;
    job->done = TRUE;
    if (job->dealer)
        job->dealer->ready(job->dealer->data);
    else
        job_free(job);
}

Dealer *dealer_new(gsize state_limit, DealerReady ready, void *data)
{
    Dealer *dealer = g_new0(Dealer, 1);
    *dealer = (Dealer){.state_limit = state_limit, .ready = ready, .data = data};
    return dealer;
}

void dealer_free(Dealer *dealer)
{
    dealer_prepare(dealer, NULL);
    g_free(dealer);
}

void dealer_prepare(Dealer *dealer, const Field *field)
{
    Job *old = dealer->job;
    if (old && field && old->field.clicks == field->clicks)
        return;
    dealer->job = NULL;
    if (old && old->done)
        job_free(old);
    else if (old)
        old->dealer = NULL;
    if (!field)
        return;

    dealer->job = g_new0(Job, 1);
    *dealer->job = (Job){.dealer = dealer, .field = *field, .state_limit = dealer->state_limit};
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_counted, dealer->job);
    g_task_set_task_data(task, dealer->job, NULL);
    g_task_run_in_thread(task, count_layouts);
}

gboolean dealer_draw(Dealer *dealer, const Field *field, const Seed *seed, const Layout **layout)
{
    dealer_prepare(dealer, field);
    if (!dealer->job || !dealer->job->done)
        return FALSE;
    if (dealer->job->table)
        deal_table_draw(dealer->job->table, seed, &dealer->layout);
    *layout = dealer->job->table ? &dealer->layout : NULL;
    return TRUE;
}
