/* Stepping through a played game. It goes to the move that lost, once the solver has found it. */
#pragma once

#include "plugin/shell/table/table-window.h"

#define FOUR_TYPE_REVIEW (four_review_get_type())
G_DECLARE_FINAL_TYPE(FourReview, four_review, FOUR, REVIEW, TableWindow)

/* Takes the record. */
void four_review_open(Record *record);
