#include "plugin/shell/desktop/file-chooser.h"

#include <glib/gi18n.h>

#include "base/settings.h"

#define QUESTION "parlour-file-question"

typedef struct {
    GtkFileChooserNative *chooser;
    GtkWindow *parent;
    const char *folder_setting;
    FileChosen one;
    FilesChosen several;
    void *data;
} Question;

static void forget_question(GObject *parent)
{
    g_object_set_data(parent, QUESTION, NULL);
}

static void question_free(void *data)
{
    g_autofree Question *question = data;
    g_signal_handlers_disconnect_by_data(question->chooser, question);
    gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(question->chooser));
    g_object_unref(question->chooser);
}

static void responded(GtkFileChooser *chooser, int response, const Question *asked)
{
    Question question = *asked;
    g_autoptr(GSList) list = gtk_file_chooser_get_filenames(chooser);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (GSList *each = list; each; each = each->next)
        g_ptr_array_add(paths, each->data);
    forget_question(G_OBJECT(question.parent));
    if (response != GTK_RESPONSE_ACCEPT || !list)
        return;
    if (question.folder_setting) {
        g_autofree char *folder = g_path_get_dirname(list->data);
        g_autofree char *uri = g_filename_to_uri(folder, NULL, NULL);
        settings_set_string(question.folder_setting, uri);
    }
    if (question.several)
        question.several((const char *const *)paths->pdata, question.data);
    else
        question.one(list->data, question.data);
}

static void add_filters(GtkFileChooser *chooser, const FileRequest *request)
{
    GtkFileFilter *fitting = gtk_file_filter_new(), *all = gtk_file_filter_new();
    gtk_file_filter_set_name(fitting, request->kind);
    if (request->pictures)
        gtk_file_filter_add_pixbuf_formats(fitting);
    g_auto(GStrv) endings = g_strsplit(request->endings, " ", -1);
    for (char **ending = endings; *ending; ending++) {
        g_autoptr(GString) pattern = g_string_new("*");
        for (const char *letter = *ending; *letter; letter++)
            g_string_append_printf(pattern, "[%c%c]", *letter, g_ascii_toupper(*letter));
        gtk_file_filter_add_pattern(fitting, pattern->str);
    }
    gtk_file_filter_set_name(all, _("All files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, fitting);
    gtk_file_chooser_add_filter(chooser, all);
}

static void choose_start(GtkFileChooser *chooser, const FileRequest *request)
{
    const char *key = request->folder_setting;
    g_autofree char *uri = key ? settings_get_string(key, "") : NULL;
    g_autofree char *folder = key ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    gboolean is_there = folder && g_file_test(folder, G_FILE_TEST_IS_DIR);
    if (request->current && g_file_test(request->current, G_FILE_TEST_EXISTS))
        gtk_file_chooser_set_filename(chooser, request->current);
    else
        gtk_file_chooser_set_current_folder(chooser, is_there ? folder : g_get_home_dir());
    if (request->name)
        gtk_file_chooser_set_current_name(chooser, request->name);
}

static void ask(GtkWindow *parent, const FileRequest *request, Question asked)
{
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        request->title, request->modeless ? NULL : parent, request->action, request->accept, NULL);
    g_object_set(chooser, "modal", !request->modeless, "select-multiple", asked.several != NULL,
                 "do-overwrite-confirmation", TRUE, NULL);
    if (request->kind)
        add_filters(GTK_FILE_CHOOSER(chooser), request);
    choose_start(GTK_FILE_CHOOSER(chooser), request);

    Question *question = g_memdup2(&asked, sizeof asked);
    question->chooser = chooser;
    question->parent = parent;
    question->folder_setting = g_intern_string(request->folder_setting);
    g_object_set_data_full(G_OBJECT(parent), QUESTION, question, question_free);
    g_signal_connect_object(parent, "destroy", G_CALLBACK(forget_question), chooser, 0);
    g_signal_connect(chooser, "response", G_CALLBACK(responded), question);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void file_chooser_ask(GtkWindow *parent, const FileRequest *request, FileChosen chosen, void *data)
{
    ask(parent, request, (Question){.one = chosen, .data = data});
}

void file_chooser_ask_several(GtkWindow *parent, const FileRequest *request, FilesChosen chosen,
                              void *data)
{
    ask(parent, request, (Question){.several = chosen, .data = data});
}
