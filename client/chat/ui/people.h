/* A sorted list of contacts, rooms or occupants, each with a context menu. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    const char *address;
    const char *name;
    const char *detail;
    const char *section; /* a heading that lasts as long as the list, or NULL */
    int rank;            /* the lowest first; equal ranks go by name */
    gboolean absent;
    guint unread;
} Person;

/* `selected` may be NULL. */
typedef struct {
    void (*selected)(const char *address, void *data);
    void (*activated)(const char *address, void *data);
    GMenuModel *(*new_menu)(const char *address, void *data);
} PeopleHandlers;

#define PEOPLE_TYPE (people_get_type())
G_DECLARE_FINAL_TYPE(People, people, PARLOUR, PEOPLE, GtkListBox)

People *people_new(const char *name, const PeopleHandlers *handlers, void *data);
/* Adds the row, or brings it up to date. */
void people_set(People *people, const Person *person);
void people_remove(People *people, const char *address);
void people_select(People *people, const char *address);
