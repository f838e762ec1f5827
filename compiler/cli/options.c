#include "options.h"

#include "base/text.h"
#include "common/common.h"
#include "glsl/language.h"
#include "oitc.h"

#include <getopt.h>
#include <sched.h>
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

static const struct option long_options[] = {
    {"output", required_argument, NULL, 'o'},
    {"target", required_argument, NULL, TARGET},
    {"techniques", required_argument, NULL, TECHNIQUES},
    {"rules", required_argument, NULL, RULES},
    {"include", required_argument, NULL, 'I'},
    {"define", required_argument, NULL, 'D'},
    {"jobs", required_argument, NULL, 'j'},
    {"depfile", required_argument, NULL, DEPFILE},
    {"stamp", required_argument, NULL, STAMP},
    {"werror", no_argument, NULL, WERROR},
    {"watch", no_argument, NULL, WATCH},
    {"explain", no_argument, NULL, EXPLAIN},
    {"quiet", no_argument, NULL, 'q'},
    {"time-limit", required_argument, NULL, TIME_LIMIT},
    {"memory-limit", required_argument, NULL, MEMORY_LIMIT},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, VERSION},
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
    "      --target LIST         any of es300,es100,gl330 (default: es300)\n"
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

static _Noreturn void exit_with_usage(void)
{
    fprintf(stderr, "%sRun 'oitc --help' for the options.\n", usage);
    exit(EXIT_BAD_USAGE);
}

static _Noreturn void refuse(const char *message)
{
    fprintf(stderr, "oitc: error: %s\n", message);
    exit_with_usage();
}

static int parse_number(Arena *arena, const char *option, int most)
{
    char *end = NULL;
    long number = strtol(optarg, &end, 10);
    if (*end || number < 1 || number > most)
        refuse(string_format(arena, "%s takes a whole number from 1 to %d, not '%s'", option, most,
                             optarg));
    return (int)number;
}

/* A bit for each word of the list, by its place in `names`, where NULL is no name. */
static unsigned parse_choices(Arena *arena, const char *option, const char *const *names, int count)
{
    Text known = {.arena = arena};
    for (int i = 0; i < count; i++)
        if (names[i])
            text_printf(&known, "%s%s", known.size ? ", " : "", names[i]);
    unsigned bits = 0;
    char *list = string_copy(arena, optarg, strlen(optarg));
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

static unsigned parse_techniques(Arena *arena)
{
    const char *names[OIT_MOST_TECHNIQUES + 1] = {0};
    for (const oit_technique_row *const *row = oit_techniques; *row; row++)
        names[(*row)->id] = (*row)->name;
    return parse_choices(arena, "--techniques", names, COUNT_OF(names));
}

static const char *parse_define(Arena *arena)
{
    if (!is_identifier(string_copy(arena, optarg, strcspn(optarg, "=("))))
        refuse(string_format(arena, "-D takes NAME or NAME=VALUE, not '%s'", optarg));
    return optarg;
}

static const char *parse_single_path(Arena *arena, const char *option, const char *earlier)
{
    if (earlier || !*optarg)
        refuse(string_format(arena, "%s takes exactly one path", option));
    return optarg;
}

static int core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static void apply_option(Arena *arena, Options *options, int option)
{
    switch (option) {
    case 1:
        ARRAY_PUSH(arena, options->inputs, optarg);
        break;
    case 'o':
        options->output = parse_single_path(arena, "-o", options->output);
        break;
    case TARGET:
        options->targets |= parse_choices(arena, "--target", target_names, OIT_TARGET_COUNT);
        break;
    case TECHNIQUES:
        options->techniques |= parse_techniques(arena);
        break;
    case RULES:
        ARRAY_PUSH(arena, options->rule_files, optarg);
        break;
    case 'I':
        ARRAY_PUSH(arena, options->include_folders, optarg);
        break;
    case 'D':
        ARRAY_PUSH(arena, options->defines, parse_define(arena));
        break;
    case 'j':
        options->jobs = parse_number(arena, "-j", MOST_JOBS);
        break;
    case DEPFILE:
        options->depfile = parse_single_path(arena, "--depfile", options->depfile);
        break;
    case STAMP:
        options->stamp = parse_single_path(arena, "--stamp", options->stamp);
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
        options->time_limit = parse_number(arena, "--time-limit", LARGEST_LIMIT);
        break;
    case MEMORY_LIMIT:
        options->memory_limit = parse_number(arena, "--memory-limit", LARGEST_LIMIT);
        break;
    case 'h':
        fputs(usage, stdout);
        printf(help, DEFAULT_TIME_LIMIT, DEFAULT_MEMORY_LIMIT);
        exit(EXIT_SUCCESS);
    case VERSION:
        printf("oitc %s\n", oitc_version());
        exit(EXIT_SUCCESS);
    default:
        exit_with_usage();
    }
}

Options options_parse(Arena *arena, int count, char **arguments)
{
    Options options = {
        .jobs = core_count(),
        .time_limit = DEFAULT_TIME_LIMIT,
        .memory_limit = DEFAULT_MEMORY_LIMIT,
    };
    arguments[0] = "oitc"; /* starts getopt's own messages */
    /* The leading dash returns files as option 1, so options may follow them in any environment. */
    for (int option; (option = getopt_long(count, arguments, "-o:I:D:j:qh", long_options, 0)) >= 0;)
        apply_option(arena, &options, option);
    for (int i = optind; i < count; i++)
        ARRAY_PUSH(arena, options.inputs, arguments[i]);

    if (options.inputs.count == 0)
        refuse("no material to compile");
    if (!options.output)
        refuse("no output folder: name one with -o DIR");
    if (!options.targets)
        options.targets = 1u << OIT_TARGET_ES300;
    return options;
}
