#include "options.h"

#include "arguments.h"
#include "base/paths.h"
#include "common/common.h"
#include "glsl/language.h"
#include "oitc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_JOBS = 256, DEFAULT_MEMORY_LIMIT = 2048, LARGEST_LIMIT = 1 << 20 };

#ifdef OITC_SANITIZED
enum { DEFAULT_TIME_LIMIT = 60 };
#else
enum { DEFAULT_TIME_LIMIT = 4 };
#endif

enum {
    TARGET = 256,
    TECHNIQUES,
    RULES,
    DEPFILE,
    STAMP,
    WERROR,
    WATCH,
    EXPLAIN,
    TIME_LIMIT,
    MEMORY_LIMIT,
    VERSION
};

static const OptionName option_names[] = {
    {"output", true, 'o'},
    {"target", true, TARGET},
    {"techniques", true, TECHNIQUES},
    {"rules", true, RULES},
    {"include", true, 'I'},
    {"define", true, 'D'},
    {"jobs", true, 'j'},
    {"depfile", true, DEPFILE},
    {"stamp", true, STAMP},
    {"werror", false, WERROR},
    {"watch", false, WATCH},
    {"explain", false, EXPLAIN},
    {"quiet", false, 'q'},
    {"time-limit", true, TIME_LIMIT},
    {"memory-limit", true, MEMORY_LIMIT},
    {"help", false, 'h'},
    {"version", false, VERSION},
    {0},
};

static const char usage[] = "usage: oitc FILE... -o DIR [OPTION]...\n";

static const char help[] =
    "\n"
    "Compiles materials into shaders, a manifest and a C header each, with the runtime\n"
    "that draws them in any order. FILE is a .mat file, a folder of them, or a .gltf or\n"
    ".glb model. Only what has changed is compiled again.\n"
    "\n"
    "  -o, --output DIR          write into this folder\n"
    "      --target LIST         any of es100,es300,es310,es320,gl330,gl410,gl450\n"
    "                            (default: es300)\n"
    "      --techniques LIST     write only these, such as weighted (default: all)\n"
    "      --rules FILE.lua      apply these rules; may be repeated\n"
    "  -I, --include DIR         look for #include files here too\n"
    "  -D, --define NAME[=VALUE] define a macro in every shader\n"
    "  -j, --jobs N              compile N files at once (default: one a core)\n"
    "      --depfile FILE        list what was read, for Make or Ninja\n"
    "      --stamp FILE          for a build tool: stand for these files' output\n"
    "      --werror              make warnings errors\n"
    "      --watch               build again whenever a file changes\n"
    "      --explain             print every reason for each material's class\n"
    "  -q, --quiet               print only warnings and errors\n"
    "      --time-limit SECONDS  CPU time for one step of a material (default: %d)\n"
    "      --memory-limit MIB    memory for one worker (default: %d)\n"
    "  -h, --help                print this\n"
    "      --version             print the version\n"
    "\n"
    "Exit status: 0 on success, 1 on bad input or a failed write, 2 on bad usage.\n";

static _Noreturn void refuse(const char *message)
{
    fprintf(stderr, "oitc: error: %s\n%sRun 'oitc --help' for the options.\n", message, usage);
    exit(EXIT_BAD_USAGE);
}

static int parse_number(Arena *arena, const char *option, const char *value, int most)
{
    char *end = NULL;
    long number = strtol(value, &end, 10);
    if (*end || number < 1 || number > most)
        refuse(string_format(arena, "%s takes a whole number from 1 to %d, not '%s'", option, most,
                             value));
    return (int)number;
}

/* A bit for each word of the list, by its place in `names`, where NULL is no name. */
static unsigned parse_choices(Arena *arena, const char *option, const char *value,
                              const char *const *names, int count)
{
    Text known = {.arena = arena};
    for (int i = 0; i < count; i++)
        if (names[i])
            text_printf(&known, "%s%s", known.size ? ", " : "", names[i]);
    unsigned bits = 0;
    char *list = string_copy(arena, value, strlen(value));
    for (const char *word = strtok(list, ", "); word; word = strtok(NULL, ", ")) {
        int choice = 0;
        while (choice < count && !(names[choice] && string_equals_any_case(word, names[choice])))
            choice++;
        if (choice == count)
            refuse(string_format(arena, "%s takes any of %s; not '%s'", option, known.data, word));
        bits |= 1u << choice;
    }
    if (!bits)
        refuse(string_format(arena, "%s needs one of %s", option, known.data));
    return bits;
}

static unsigned parse_techniques(Arena *arena, const char *value)
{
    const char *names[OIT_MOST_TECHNIQUES + 1] = {0};
    for (const oit_technique_row *const *row = oit_techniques; *row; row++)
        names[(*row)->id] = (*row)->name;
    return parse_choices(arena, "--techniques", value, names, COUNT_OF(names));
}

static const char *parse_define(Arena *arena, const char *value)
{
    if (!is_identifier(string_copy(arena, value, strcspn(value, "=("))))
        refuse(string_format(arena, "-D takes NAME or NAME=VALUE, not '%s'", value));
    return value;
}

static const char *parse_single_path(Arena *arena, const char *option, const char *value,
                                     const char *earlier)
{
    if (earlier || !*value)
        refuse(string_format(arena, "%s takes exactly one path", option));
    return path_from_user(arena, value);
}

static void apply_option(Arena *arena, Options *options, int option, const char *value)
{
    switch (option) {
    case 'o':
        options->output = parse_single_path(arena, "-o", value, options->output);
        break;
    case TARGET:
        options->targets |= parse_choices(arena, "--target", value, target_names, OIT_TARGET_COUNT);
        break;
    case TECHNIQUES:
        options->techniques |= parse_techniques(arena, value);
        break;
    case RULES:
        ARRAY_PUSH(arena, options->rule_files, path_from_user(arena, value));
        break;
    case 'I':
        ARRAY_PUSH(arena, options->include_folders, path_from_user(arena, value));
        break;
    case 'D':
        ARRAY_PUSH(arena, options->defines, parse_define(arena, value));
        break;
    case 'j':
        options->jobs = parse_number(arena, "-j", value, MOST_JOBS);
        break;
    case DEPFILE:
        options->depfile = parse_single_path(arena, "--depfile", value, options->depfile);
        break;
    case STAMP:
        options->stamp = parse_single_path(arena, "--stamp", value, options->stamp);
        break;
    case WERROR:
        options->warnings_are_errors = true;
        break;
    case WATCH:
        options->watch = true;
        break;
    case EXPLAIN:
        options->explain = true;
        break;
    case 'q':
        options->quiet = true;
        break;
    case TIME_LIMIT:
        options->time_limit = parse_number(arena, "--time-limit", value, LARGEST_LIMIT);
        break;
    case MEMORY_LIMIT:
        options->memory_limit = parse_number(arena, "--memory-limit", value, LARGEST_LIMIT);
        break;
    case 'h':
        fputs(usage, stdout);
        printf(help, DEFAULT_TIME_LIMIT, DEFAULT_MEMORY_LIMIT);
        exit(EXIT_SUCCESS);
    case VERSION:
        printf("oitc %s\n", oitc_version());
        exit(EXIT_SUCCESS);
    }
}

static const char *spelled_out(Arena *arena, Argument argument)
{
    return string_format(arena, "--%s%s%s", argument.option->name, argument.value ? "=" : "",
                         argument.value ? argument.value : "");
}

Options options_parse(Arena *arena, const char *const *arguments)
{
    Options options = {.time_limit = DEFAULT_TIME_LIMIT, .memory_limit = DEFAULT_MEMORY_LIMIT};
    ArgumentReader reader = {.arena = arena, .names = option_names, .rest = arguments};
    for (Argument argument; read_argument(&reader, &argument);) {
        if (argument.error)
            refuse(argument.error);
        if (argument.option) {
            apply_option(arena, &options, argument.option->code, argument.value);
            ARRAY_PUSH(arena, options.flags, spelled_out(arena, argument));
        } else {
            ARRAY_PUSH(arena, options.inputs, path_from_user(arena, argument.value));
        }
    }

    if (options.inputs.count == 0)
        refuse("no material to compile");
    if (!options.output)
        refuse("no output folder: name one with -o DIR");
    if (!options.targets)
        options.targets = 1u << OIT_TARGET_ES300;
    return options;
}

oitc_desc options_as_desc(const Options *options)
{
    return (oitc_desc){
        .path = options->inputs.items[0],
        .targets = options->targets,
        .techniques = options->techniques,
        .include_folders = options->include_folders.items,
        .include_folder_count = options->include_folders.count,
        .defines = options->defines.items,
        .define_count = options->defines.count,
        .rule_files = options->rule_files.items,
        .rule_file_count = options->rule_files.count,
        .warnings_are_errors = options->warnings_are_errors,
    };
}
