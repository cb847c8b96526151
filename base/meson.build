idn_dep = dependency('libidn')

# Small libraries, so that the bridge links only what it needs.
xml_dep = declare_dependency(
  link_with: static_library(
    'xml', 'xml.c', 'chat-message.c', 'jid.c', 'presence.c', 'self-ping.c',
    'queries/archive-page.c', 'queries/data-form.c',
    dependencies: [glib_dep, expat_dep, idn_dep], gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [glib_dep, expat_dep, idn_dep],
)

text_dep = declare_dependency(
  link_with: static_library(
    'text', 'text.c', 'typed.c',
    dependencies: glib_dep, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: glib_dep,
)

language_dep = declare_dependency(
  link_with: static_library(
    'language', 'installed.c', 'language.c',
    dependencies: glib_dep, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: glib_dep,
)

file_dep = declare_dependency(
  link_with: static_library(
    'file', 'file.c',
    dependencies: glib_dep, gnu_symbol_visibility: 'hidden',
  ),
  dependencies: glib_dep,
)

settings_dep = declare_dependency(
  link_with: static_library(
    'settings', 'solo/autosave.c', 'solo/daily.c', 'solo/results.c', 'settings/privacy.c',
    'save-slot.c', 'settings/settings-text.c', 'settings.c', 'state-file.c',
    dependencies: [gio_dep, file_dep, language_dep, text_dep], gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [gio_dep, file_dep, language_dep, text_dep],
)

leave_dep = declare_dependency(
  link_with: static_library('leave', 'leave.c', dependencies: glib_dep),
  dependencies: glib_dep,
)
