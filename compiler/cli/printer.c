#include "printer.h"

#include "system/process.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BAR_WIDTH = 24 };

/* Also the wait before the first one, so that a quick build shows no bar. */
static const double seconds_between_bars = 0.1;

const char *error_text(Arena *arena, const char *path, const char *message)
{
    return string_format(arena, "%s: error: %s\n", path, message);
}

Printer printer_start(Arena *arena, const Options *options)
{
    const char *terminal = getenv("TERM");
    return (Printer){
        .options = options,
        .said = {.arena = arena},
        .wants_bar = !options->quiet && errors_go_to_terminal() &&
                     !(terminal && string_equals(terminal, "dumb")),
        .bar_due = steady_seconds() + seconds_between_bars,
    };
}

static void hide_bar(Printer *printer)
{
    /* With spaces, since not every console of Windows knows the escape that clears a line. */
    if (printer->bar_columns)
        fprintf(stderr, "\r%*s\r", printer->bar_columns, "");
    printer->bar_columns = 0;
}

void print_progress(Printer *printer, int done, int total)
{
    if (!printer->wants_bar || done == total || steady_seconds() < printer->bar_due)
        return;
    if (printer->bar_columns)
        printer->bar_due = steady_seconds() + seconds_between_bars;
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '-', BAR_WIDTH);
    memset(bar, '#', (size_t)done * BAR_WIDTH / total);
    fflush(stdout);
    printer->bar_columns = fprintf(stderr, "\r[%s] %d/%d", bar, done, total);
}

void print_error(Printer *printer, const char *text)
{
    hide_bar(printer);
    fflush(stdout); /* keeps the order where both streams go to one log */
    fputs(text, stderr);
    if (!string_ends_with_any_case(text, "\n"))
        fputc('\n', stderr);
    fflush(stderr);
}

void print_diagnostics(Printer *printer, const char *path, const Record *record)
{
    const char *earlier = NULL;
    bool said_an_error = false;
    for (const Entry *entry = NULL; (entry = record_next(record, entry));) {
        bool is_error = entry->kind == ENTRY_ERROR;
        if (entry->kind < ENTRY_NOTE || (entry->kind == ENTRY_NOTE && printer->options->quiet))
            continue;
        const char *sayer = table_get(&printer->said, entry->text);
        if (!sayer) {
            table_set(&printer->said, entry->text, path);
            print_error(printer, entry->text);
            said_an_error |= is_error;
        } else if (is_error) {
            earlier = sayer;
        }
    }
    if (earlier && !said_an_error) {
        Arena *arena = printer->said.arena;
        const char *message = string_format(arena, "it fails as %s does", earlier);
        print_error(printer, error_text(arena, path, message));
    }
}

void print_note(Printer *printer, const char *path, const char *message)
{
    print_error(printer, string_format(printer->said.arena, "%s: note: %s", path, message));
}

void print_renames(Printer *printer, const char *path, const Record *record)
{
    EACH_ENTRY (material, record, ENTRY_MATERIAL) {
        const char *own_name = record_own_name(record, material);
        if (own_name != material->text)
            print_note(printer, path,
                       string_format(printer->said.arena,
                                     "'%s' is built as '%s', since another material had its name",
                                     own_name, material->text));
    }
}

/* A name from a model may hold a line break or a terminal's escape. */
static void print_on_one_line(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    while (*text) {
        size_t plain = 0;
        while (!iscntrl((unsigned char)text[plain]))
            plain++;
        fwrite(plain ? text : " ", 1, plain ? plain : 1, stdout);
        text += plain ? plain : 1;
    }
    fputs(after, stdout);
}

void print_materials(Printer *printer, const Record *record)
{
    if (printer->options->quiet)
        return;
    EACH_ENTRY (summary, record, ENTRY_SUMMARY) {
        hide_bar(printer);
        print_on_one_line("", summary->text, "");
        const Entry *reason = record_next(record, summary);
        if (reason && reason->kind == ENTRY_REASON) {
            print_on_one_line(" (", reason->text, ")");
            reason = record_next(record, reason);
        }
        putchar('\n');
        for (; printer->options->explain && reason && reason->kind == ENTRY_REASON;
             reason = record_next(record, reason))
            print_on_one_line("    ", reason->text, "\n");
    }
}

void printer_finish(Printer *printer)
{
    hide_bar(printer);
    fflush(stdout);
}
