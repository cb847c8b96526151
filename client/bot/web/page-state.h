/* All that a page draws, as JSON. page/types.d.ts describes it. */
#pragma once

#include "plugin/core/seats/page/page-visit.h"

/* In the language of the moment. The same state gives the same text. */
char *page_state_write(const PageVisit *visit);
