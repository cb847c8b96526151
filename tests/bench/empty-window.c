/* The yardstick for the startup benchmark: the least that a GTK3 program can cost. */
#include <gtk/gtk.h>

int main(int argc, char **argv)
{
    gtk_init(&argc, &argv);
    gtk_widget_show(gtk_window_new(GTK_WINDOW_TOPLEVEL));
    gtk_main();
    return 0;
}
