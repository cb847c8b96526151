/* Pictures in the puzzle's dialogs, and asking for their files. */
#pragma once

#include "plugin/games/puzzle/rules/album.h"
#include "plugin/shell/desktop/file-chooser.h"

/* Shows a picture as large as there is room for. */
GtkWidget *puzzle_widgets_picture(cairo_surface_t *picture, GtkRequisition size);
/* The same in a box of this size, for a picture that is loaded once it comes into view. */
GtkWidget *puzzle_widgets_thumbnail(const char *picture, int width, int height);

typedef enum {
    PUZZLE_OPEN_ANY,
    PUZZLE_OPEN_PICTURES,
    PUZZLE_OPEN_FOLDER,
} PuzzleFileRequest;

void puzzle_widgets_ask_for_files(GtkWindow *parent, PuzzleFileRequest request, FilesChosen chosen,
                                  gpointer data);
void puzzle_widgets_ask_for_picture(GtkWindow *parent, const char *title, FileChosen chosen,
                                    gpointer data);
/* Asks where, saves a copy of the album there, and shows its own errors. */
void puzzle_widgets_save_album(GtkWindow *parent, const PuzzleAlbum *album);
/* The files that the selection names, or NULL unless all are here. Nothing is fetched from the
 * network. */
GStrv puzzle_widgets_selected_paths(const GtkSelectionData *selection);
