/* Asking for a file, through the desktop's own chooser where it has one. */
#pragma once

#include <gtk/gtk.h>

/* Only the title is needed. */
typedef struct {
    const char *title;
    GtkFileChooserAction action; /* to open, unless it says to save or to select a folder */
    const char *accept;          /* the button's label, with a mnemonic */
    const char *name;            /* to save under */
    const char *current;         /* a file to start at, if it exists */
    const char *folder_setting;  /* a key under which the folder is remembered */
    const char *kind;            /* "Skins": lists only files with these endings, at first */
    const char *endings;         /* ".bmp .png", in any letter case */
    gboolean pictures;           /* and those that gdk-pixbuf reads */
    gboolean modeless;
} FileRequest;

typedef void (*FileChosen)(const char *path, void *data);
typedef void (*FilesChosen)(const char *const *paths, void *data); /* ending with NULL */

/* A parent has one chooser at a time. There is no call if the player cancels, or once `parent`
 * has been destroyed. */
void file_chooser_ask(GtkWindow *parent, const FileRequest *request, FileChosen chosen, void *data);
void file_chooser_ask_several(GtkWindow *parent, const FileRequest *request, FilesChosen chosen,
                              void *data);
