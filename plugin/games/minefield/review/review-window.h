/* Stepping through a played game, with the odds at each click. */
#pragma once

#include "plugin/shell/table/table-window.h"

#define REVIEW_TYPE_WINDOW (review_window_get_type())
G_DECLARE_FINAL_TYPE(ReviewWindow, review_window, REVIEW, WINDOW, TableWindow)

/* Takes the record. The window appears once a worker thread has dealt the game again. */
void review_window_open(Record *record);
