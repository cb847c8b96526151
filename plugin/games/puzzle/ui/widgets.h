/* Small pieces that the puzzle's dialogs share. */
#pragma once

#include "plugin/shell/desktop/file-chooser.h"

/* Shows a picture as large as there is room for, sharp at any scale. */
GtkWidget *puzzle_widgets_picture(GdkPixbuf *picture);
/* A column with a dialog's margins. */
GtkWidget *puzzle_widgets_page(void);
/* A button that calls `clicked` with `data` first. */
GtkWidget *puzzle_widgets_button(const char *label, GCallback clicked, gpointer data);
/* Makes it stand out, and the one that Enter presses in its window. */
void puzzle_widgets_make_default(GtkWidget *button);

typedef enum {
    PUZZLE_OPEN_ANY,
    PUZZLE_OPEN_PICTURE,
    PUZZLE_SAVE_ALBUM,
} PuzzleFileRequest;

void puzzle_widgets_ask_for_file(GtkWindow *parent, PuzzleFileRequest request, FileChosen chosen,
                                 gpointer data);
