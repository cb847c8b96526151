/* Finds the translations. */
#pragma once

/* Binds the text domain to the catalogues that belong with the program or library that this is
 * linked into: in its build folder, or under whichever prefix it now lies. It leaves the locale
 * and the default domain alone, so a plugin may call it. */
void language_bind(void);
