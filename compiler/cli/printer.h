/* What the user sees: a line a material, diagnostics, and a progress bar on a terminal. */
#ifndef OITC_CLI_PRINTER_H
#define OITC_CLI_PRINTER_H

#include "base/table.h"
#include "options.h"
#include "record.h"

typedef struct Printer {
    const Options *options;
    Table said; /* who first said each diagnostic: a shared include's is printed once */
    bool wants_bar;
    int bar_columns; /* 0 while none is shown */
    double bar_due;
} Printer;

Printer printer_start(Arena *arena, const Options *options);
void print_diagnostics(Printer *printer, const char *path, const Record *record);
void print_materials(Printer *printer, const Record *record);
void print_renames(Printer *printer, const char *path, const Record *record);
void print_note(Printer *printer, const char *path, const char *message);
void print_error(Printer *printer, const char *text);
void print_progress(Printer *printer, int done, int total);

/* Clears the bar. */
void printer_finish(Printer *printer);

/* "PATH: error: MESSAGE", with its newline. */
const char *error_text(Arena *arena, const char *path, const char *message);

#endif
