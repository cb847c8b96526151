# Builds po/LANGUAGE/LC_MESSAGES/parlour.mo for each line of LINGUAS. po/update keeps the sources
# up to date.
i18n.gettext('parlour', preset: 'glib')
