#include "plugin/games/minefield/table/frame.h"

#include "plugin/shell/board/paint.h"
#include "plugin/shell/table/art.h"

#define SMALLEST_CELL 16
#define LABELS "minefield-labels"

static Frame frame_of(int count, int cell)
{
    Frame frame = {
        count, cell, CLAMP(cell * 2 / 3, 15, 28), CLAMP(cell / 6, 3, 6), CLAMP(cell / 10, 2, 5), 0};
    frame.side = frame.margin + 2 * frame.rim + count * cell + frame.edge;
    return frame;
}

Frame frame_fit(FieldShape shape, int room)
{
    int cell = MAX(room / shape.columns, SMALLEST_CELL);
    while (cell > SMALLEST_CELL && frame_of(shape.columns, cell).side > room) {
        cell--;
    }
    return frame_of(shape.columns, cell);
}

GdkRectangle frame_cell_area(const Frame *frame, int cell)
{
    int start = frame->margin + frame->rim;
    return (GdkRectangle){start + cell % frame->count * frame->cell,
                          start + cell / frame->count * frame->cell, frame->cell, frame->cell};
}

GdkRectangle frame_field_area(const Frame *frame)
{
    int side = frame->side - frame->margin - frame->edge;
    return (GdkRectangle){frame->margin, frame->margin, side, side};
}

static void write_labels(const Frame *frame, GtkWidget *board, cairo_t *cr)
{
    for (int index = 0; index < frame->count; index++) {
        char label[sizeof "-2147483648"] = {(char)('A' + index)};
        ArtText text = {label, CLAMP(frame->cell * 0.36, 9, 16), FALSE, PANGO_ALIGN_CENTER};
        GdkRectangle cell = frame_cell_area(frame, index * (frame->count + 1));
        art_text(board, cr, &text, &(GdkRectangle){cell.x, 1, cell.width, frame->margin});
        g_snprintf(label, sizeof label, "%d", index + 1);
        art_text(board, cr, &text, &(GdkRectangle){-2, cell.y, frame->margin + 5, cell.height});
    }
}

typedef struct {
    Frame frame;
    int scale;
    guint fonts;
    cairo_surface_t *mask;
} Labels;

static void labels_free(void *data)
{
    g_autofree Labels *labels = data;
    cairo_surface_destroy(labels->mask);
}

/* They change colour with every turn, and setting them anew would take most of that frame. */
static void draw_labels(const Frame *frame, GtkWidget *board, cairo_t *cr)
{
    Labels *labels = g_object_get_data(G_OBJECT(board), LABELS);
    int scale = gtk_widget_get_scale_factor(board);
    guint fonts = pango_context_get_serial(gtk_widget_get_pango_context(board));
    if (!labels || labels->frame.cell != frame->cell || labels->frame.count != frame->count ||
        labels->scale != scale || labels->fonts != fonts) {
        labels = g_new(Labels, 1);
        *labels =
            (Labels){*frame, scale, fonts,
                     cairo_surface_create_similar(cairo_get_group_target(cr), CAIRO_CONTENT_ALPHA,
                                                  frame->side, frame->side)};
        g_object_set_data_full(G_OBJECT(board), LABELS, labels, labels_free);
        cairo_t *writer = cairo_create(labels->mask);
        write_labels(frame, board, writer);
        cairo_destroy(writer);
    }
    cairo_save(cr);
    cairo_rectangle(cr, 0, 0, frame->side, frame->margin + frame->rim);
    cairo_rectangle(cr, 0, 0, frame->margin + frame->rim, frame->side);
    cairo_clip(cr);
    cairo_mask_surface(cr, labels->mask, 0, 0);
    cairo_restore(cr);
}

/* Filled on the player's own turn, and a mere outline on anyone else's. */
void frame_draw_band(const Frame *frame, GtkWidget *board, cairo_t *cr, const FieldScene *scene)
{
    Player mover = scene->field.turn;
    double radius = frame->rim * 2.4 + frame->edge;
    if (scene_is_my_turn(scene->table)) {
        GdkRectangle field = frame_field_area(frame);
        paint_rounded_rectangle(cr, 0, 0, frame->side, frame->side, radius);
        cairo_rectangle(cr, field.x + frame->rim, field.y + frame->rim,
                        field.width - 2 * frame->rim, field.height - 2 * frame->rim);
        cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
        art_use_player_colour(cr, mover, 1);
        cairo_fill(cr);
        cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
        art_use_ink_on_player(cr, mover);
    } else {
        if (!scene_is_over(scene->table)) {
            paint_rounded_rectangle(cr, 0.5, 0.5, frame->side - 1, frame->side - 1, radius);
            art_use_player_colour(cr, mover, 0.6);
            cairo_set_line_width(cr, 1);
            cairo_stroke(cr);
        }
        art_use_ink(board, cr, 0.66);
    }
    draw_labels(frame, board, cr);
    if (!scene_is_over(scene->table) && !scene_is_my_turn(scene->table)) {
        art_badge(cr, SKIN_TURN_FIRST + mover, 4, 4, frame->margin - 4);
    }
}

void frame_redraw_band(const Frame *frame, GtkWidget *board)
{
    GdkRectangle first = frame_cell_area(frame, 0);
    int cells = frame->count * frame->cell;
    cairo_region_t *band =
        cairo_region_create_rectangle(&(GdkRectangle){0, 0, frame->side, frame->side});
    cairo_region_subtract_rectangle(band, &(GdkRectangle){first.x, first.y, cells, cells});
    gtk_widget_queue_draw_region(board, band);
    cairo_region_destroy(band);
}
