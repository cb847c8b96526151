#include "plugin/games/puzzle/ui/prepare.h"

#include "plugin/games/puzzle/files/recent.h"

typedef struct {
    char *path;
    GBytes *pasted;
    PuzzleLevel *level;
    int side;
    gboolean seen_before;
    GdkPixbuf *picture;
    PuzzleLikeness *likeness;
    PuzzlePrepared prepared;
    PuzzleKept kept;
    gpointer data;
} Job;

static void job_free(Job *job)
{
    g_free(job->path);
    g_clear_pointer(&job->pasted, g_bytes_unref);
    g_clear_pointer(&job->level, puzzle_level_free);
    g_clear_object(&job->picture);
    g_clear_pointer(&job->likeness, puzzle_likeness_free);
    g_free(job);
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    GError *error = NULL;
    if (job->pasted) {
        g_autofree char *folder = puzzle_recent_pasted_folder();
        job->path = puzzle_picture_keep(job->pasted, folder, cancellable, &error);
    } else {
        job->picture = (job->seen_before ? puzzle_picture_load_again : puzzle_picture_load)(
            job->path, job->side, cancellable, &error);
    }
    if (job->picture && job->level) {
        PuzzleRules rules = puzzle_rules_for(job->level, gdk_pixbuf_get_width(job->picture),
                                             gdk_pixbuf_get_height(job->picture));
        job->likeness = puzzle_picture_looks(job->picture, &rules);
    }
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static void finish(GObject *source, GAsyncResult *result, gpointer data)
{
    Job *job = data;
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    if (job->kept)
        job->kept(job->path, error, job->data);
    else
        job->prepared(job->picture, g_steal_pointer(&job->likeness), error, job->data);
    g_clear_object(&job->picture);
}

static void start(const Job *plan, GCancellable *cancellable)
{
    Job *job = g_memdup2(plan, sizeof *plan);
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, finish, job);
    g_task_set_task_data(task, job, (GDestroyNotify)job_free);
    g_task_run_in_thread(task, work);
}

void puzzle_prepare(const PuzzlePlay *play, GCancellable *cancellable, PuzzlePrepared prepared,
                    gpointer data)
{
    Job job = {
        .path = g_strdup(play->cycle.level->picture),
        .level = puzzle_level_copy(play->cycle.level),
        .side = PUZZLE_PICTURE_KEPT_SIDE,
        .seen_before = play->dealt,
        .prepared = prepared,
        .data = data,
    };
    start(&job, cancellable);
}

void puzzle_prepare_picture(const char *picture, int side, GCancellable *cancellable,
                            PuzzlePrepared prepared, gpointer data)
{
    Job job = {g_strdup(picture), .side = side, .seen_before = TRUE, .prepared = prepared,
               .data = data};
    start(&job, cancellable);
}

void puzzle_prepare_pasted(GBytes *bytes, GCancellable *cancellable, PuzzleKept kept, gpointer data)
{
    start(&(Job){.pasted = g_bytes_ref(bytes), .kept = kept, .data = data}, cancellable);
}
