#include "depfile.h"

#include "base/paths.h"
#include "fingerprint.h"
#include "reading.h"
#include "writing.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

typedef struct Depfile {
    Arena *arena;
    const Options *options;
    const char *working_folder;
    Text rules;
    Text inputs;     /* a rule with no prerequisite for each, so that Make survives its deletion */
    Table spellings; /* of each input that is listed */
    const char *unwritable;
} Depfile;

/* Whether both tools can read it as a prerequisite. Ninja 1.11 ends a path at ' & ^ and others,
 * with no escape for them. Make takes % for a pattern, * ? [ for wildcards, and a(b) for an
 * archive. */
static bool is_readable(const char *path)
{
    for (const char *cursor = path; *cursor; cursor++) {
        unsigned char byte = (unsigned char)*cursor;
        if (byte < 0x80 && !isalnum(byte) && !strchr("/._-+,@!~(){} #:$", byte))
            return false;
    }
    return path[0] != '~' && !strchr(") :", path[strlen(path) - 1]);
}

static void append_path(Depfile *depfile, Text *text, const char *path, bool is_target)
{
    /* Make has no escape for these, and would run what follows a ';'. */
    if (strpbrk(path, "\n\r\t;|=") || string_ends_with_any_case(path, "\\"))
        depfile->unwritable = path;
    /* Make and CMake know a drive's colon only without an escape. */
    size_t drive = path[0] == '/' ? 0 : path_root_length(path);
    text_append_bytes(text, path, drive);
    path += drive;
    for (int backslashes = 0; *path; path++) {
        if (strchr(is_target ? " #:%" : " #:", *path))
            for (int i = 0; i <= backslashes; i++)
                text_append_character(text, '\\');
        else if (*path == '$')
            text_append_character(text, '$');
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        text_append_character(text, *path);
    }
}

static const char *absolute(const Depfile *depfile, const char *path)
{
    return path_root_length(path) ? path
                                  : path_inside(depfile->arena, depfile->working_folder, path);
}

/* Both tools follow a link, and its name is ours to choose. Where none can be made, they find the
 * input missing and run oitc every time, which is safe. */
static const char *link_to(const Depfile *depfile, const char *path)
{
    Arena *arena = depfile->arena;
    const char *target = absolute(depfile, path);
    Text link = {.arena = arena};
    text_printf(&link, "%s" STATE_FOLDER "/links/%016" PRIx64,
                path_inside(arena, depfile->options->output, ""),
                hash_bytes(target, strlen(target)));
    prepare_path(arena, link.data);
    link_make(target, link.data);
    if (is_readable(link.data) || depfile->options->stamp)
        return link.data;
    return path_relative(arena, depfile->working_folder, path_identity(arena, link.data));
}

static void append_input(Depfile *depfile, const char *path)
{
    const char *spelling = table_get(&depfile->spellings, path);
    if (spelling && depfile->options->stamp)
        return;
    if (!spelling) {
        spelling = is_readable(path) ? path : link_to(depfile, path);
        table_set(&depfile->spellings, path, spelling);
        append_path(depfile, &depfile->inputs, spelling, true);
        text_append(&depfile->inputs, ":\n");
    }
    text_append(&depfile->rules, " \\\n  ");
    append_path(depfile, &depfile->rules, spelling, false);
}

/* Shaders are left out: their names follow the class, so no build file could declare them. */
static void append_material_rule(Depfile *depfile, const Record *record)
{
    static const char *const extensions[] = {".h", ".json"};
    Arena *arena = depfile->arena;
    const char *separator = "";
    EACH_ENTRY (material, record, ENTRY_MATERIAL) {
        for (int i = 0; i < COUNT_OF(extensions); i++) {
            const char *name = string_format(arena, "%s%s", material->text, extensions[i]);
            text_append(&depfile->rules, separator);
            append_path(depfile, &depfile->rules,
                        path_inside(arena, depfile->options->output, name), true);
            separator = " ";
        }
    }
    if (!*separator)
        return;
    text_append(&depfile->rules, ":");
    EACH_ENTRY (input, record, ENTRY_INPUT)
        if (input->fingerprint.hash)
            append_input(depfile, input->text);
    text_append(&depfile->rules, "\n");
}

/* A folder's time changes when a file appears in it, so it stands for the files that are absent.
 * Paths are absolute, since the tool may run in another folder than oitc does. */
static void append_stamp_rule(Depfile *depfile, const Sources *sources, const Tasks *tasks)
{
    Arena *arena = depfile->arena;
    append_path(depfile, &depfile->rules, depfile->options->stamp, true);
    text_append(&depfile->rules, ":");
    for (int i = 0; i < sources->folders.count; i++)
        append_input(depfile, sources->folders.items[i]);
    for (int i = 0; i < tasks->count; i++) {
        EACH_ENTRY (input, &tasks->items[i].record, ENTRY_INPUT) {
            const char *path = absolute(depfile, input->text);
            while (!input->fingerprint.hash && !path_is_root(path) && !stamp_at(path))
                path = path_parent(arena, path);
            append_input(depfile, path);
        }
    }
    text_append(&depfile->rules, "\n");
}

/* Ninja would take a comment for a rule, so a depfile has no mark. Ours are known by their shape:
 * no recipe, and first a rule for a header and a manifest, or for the stamp. */
static bool is_ours(const Depfile *depfile, const char *earlier)
{
    Arena *arena = depfile->arena;
    if (!earlier[strspn(earlier, "\n")])
        return true;
    const char *first_line = string_copy(arena, earlier, strcspn(earlier, "\n"));
    bool is_same_rule =
        depfile->options->stamp && string_starts_with(depfile->rules.data, first_line);
    return !strchr(earlier, '\t') && string_matches(first_line, "*: \\") &&
           (is_same_rule || string_matches(first_line, "*.h *.json: \\"));
}

const char *depfile_write(Arena *arena, const Options *options, const Sources *sources,
                          const Tasks *tasks)
{
    Depfile depfile = {.arena = arena,
                       .options = options,
                       .working_folder = path_real(arena, "."),
                       .rules = {.arena = arena},
                       .inputs = {.arena = arena},
                       .spellings = {.arena = arena}};
    if (options->stamp)
        append_stamp_rule(&depfile, sources, tasks);
    else
        for (int i = 0; i < tasks->count; i++)
            append_material_rule(&depfile, &tasks->items[i].record);
    if (depfile.unwritable)
        return string_format(
            arena,
            "a depfile cannot hold the path '%s': Make has no escape for ';', '|', "
            "'=', a tab or a line break",
            depfile.unwritable);
    text_printf(&depfile.rules, "\n%s", text_string(&depfile.inputs));
    const char *earlier = read_before_replacing(arena, options->depfile);
    if (string_equals(earlier, depfile.rules.data))
        return NULL;
    oitc_bytes bytes = {depfile.rules.data, depfile.rules.size};
    int error =
        is_ours(&depfile, earlier) ? replace_file(arena, options->depfile, bytes) : NOT_OURS;
    return error ? describe_write_error(arena, "it", error) : NULL;
}
