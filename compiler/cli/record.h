/* All that compiling one file read, wrote and said, as a flat list of entries. The same bytes are a
 * worker's answer and, in DIR/.oitc/, the state from which the next build skips that file. */
#ifndef OITC_CLI_RECORD_H
#define OITC_CLI_RECORD_H

#include "base/text.h"

#include <stdint.h>

typedef enum EntryKind {
    ENTRY_END,      /* closes a request or an answer */
    ENTRY_SETTINGS, /* hash: oitc itself, its flags, and how the file was named */
    ENTRY_SOURCE,   /* the file, from the output folder: a project can move with its output */
    ENTRY_STAMP,    /* the file of --stamp, likewise */
    ENTRY_INPUT,    /* a path that was read, or looked for */
    ENTRY_OUTPUT,   /* a name in the output folder */
    ENTRY_STAGED,   /* an output that waits to be moved there */
    ENTRY_MATERIAL, /* the name that a material is built under */
    ENTRY_OWN_NAME, /* follows that of one that is renamed */
    ENTRY_SUMMARY,  /* these five are text to print */
    ENTRY_REASON,
    ENTRY_NOTE,
    ENTRY_WARNING,
    ENTRY_ERROR,
    ENTRY_ARGUMENT, /* these two are only in a request */
    ENTRY_NUMBER
} EntryKind;

typedef struct Fingerprint {
    uint64_t stamp; /* of the file's times, size and inode; 0: the contents must be read */
    uint64_t hash;  /* of its contents; 0: there is no such file */
} Fingerprint;

typedef struct Entry {
    Fingerprint fingerprint;
    uint32_t kind;
    uint32_t size; /* with the text and its padding */
    char text[];
} Entry;

/* Start one as `Record record = {.arena = arena};`. */
typedef Text Record;

void record_add(Record *record, EntryKind kind, const char *text, Fingerprint fingerprint);
void record_add_text(Record *record, EntryKind kind, const char *text);

/* The first entry if `entry` is NULL. NULL at the end, and at an entry that is cut short. */
Entry *record_next(const Record *record, const Entry *entry);

/* The next entry of one kind. */
Entry *record_find(const Record *record, const Entry *entry, EntryKind kind);

#define EACH_ENTRY(entry, record, kind)                                                            \
    for (Entry * (entry) = record_find(record, NULL, kind); entry;                                 \
         (entry) = record_find(record, entry, kind))

/* For a record that arrives in pieces. `checked` counts the bytes that are known to hold no
 * ENTRY_END; start it at 0. */
bool record_has_end(const Record *record, size_t *checked);

/* What the material is called when nothing else has that name. */
const char *record_own_name(const Record *record, const Entry *material);

/* The name of the file that holds the record for an ENTRY_SOURCE. */
const char *record_name_for(Arena *arena, const char *source);
bool is_record_name(const char *name);

/* A missing or damaged file gives an empty record. */
Record record_load(Arena *arena, const char *path);

/* A failure costs only a compile next time, so it is not reported. */
void record_save(const Record *record, const char *path);

#endif
