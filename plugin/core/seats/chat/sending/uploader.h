/* Puts pictures on the account's server, by HTTP upload (XEP-0363). */
#pragma once

#include "plugin/core/account.h"

#define UPLOADER_FILE_NAME "board.png"

typedef struct Uploader Uploader;
/* `url` is NULL if the server has no upload, or it failed. */
typedef void (*UploaderDone)(const char *url, void *data);

Uploader *uploader_new(Account *account, UploaderDone done, void *data);
void uploader_free(Uploader *uploader);
/* Whether the server has lately said that it has no upload. */
gboolean uploader_lacks_service(const Uploader *uploader);
/* One at a time. `done` is called from the main loop. */
void uploader_start(Uploader *uploader, GBytes *picture);
/* `done` is not called after this. */
void uploader_cancel(Uploader *uploader);
