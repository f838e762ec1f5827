#include "settings.h"

#include "complain.h"
#include "scene/scene.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_BAD_USAGE = 2 };

static const char usage[] =
    "usage: oitc-view FILE [OPTION]...\n"
    "Shows a material (.mat), a scene (.json) or a model (.glb, .gltf, .obj...).\n"
    "Opens a window, unless one of the first three options is given.\n"
    "\n"
    "  -o, --output FILE     write a .png, .jpg or .pfm (linear floats)\n"
    "  --verify              compare with `exact`; exit 1 past the limit\n"
    "  --frames N            draw N frames and print the median frame time\n"
    "  --technique NAME      sliced (default), sliced-half, weighted, weighted-half, sorted\n"
    "                        or exact\n"
    "  --size WxH            in place of the scene's size\n"
    "  --time SECONDS        in place of the scene's time\n"
    "  --shuffle SEED        draw objects and triangles in a random order\n"
    "  --limit STEPS         the RMSE that --verify allows, in 8-bit sRGB steps (2)\n"
    "  --orders N            the draw orders that --verify tries (3)\n"
    "  --samples N           multisampling (1; in the window, 4)\n"
    "  --supersample N       draw N times as wide and high, then shrink (1)\n"
    "  --tone-map            roll highlights off, in place of clipping them\n"
    "  --half-float-keys     as on a device that cannot blend full floats\n"
    "  --framebuffer FORMAT  rgba32f (default), rgba16f or srgb8\n"
    "  --rules FILE, -I DIR, -D NAME[=VALUE]   as for oitc\n"
    "  -h, --help, --version\n";

enum {
    OPTION_VERIFY = 256,
    OPTION_FRAMES,
    OPTION_TECHNIQUE,
    OPTION_SIZE,
    OPTION_TIME,
    OPTION_SHUFFLE,
    OPTION_LIMIT,
    OPTION_ORDERS,
    OPTION_SAMPLES,
    OPTION_SUPERSAMPLE,
    OPTION_TONE_MAP,
    OPTION_HALF_FLOAT_KEYS,
    OPTION_FRAMEBUFFER,
    OPTION_RULES,
    OPTION_VERSION
};

static const struct option long_options[] = {
    {"output", required_argument, NULL, 'o'},
    {"verify", no_argument, NULL, OPTION_VERIFY},
    {"frames", required_argument, NULL, OPTION_FRAMES},
    {"technique", required_argument, NULL, OPTION_TECHNIQUE},
    {"size", required_argument, NULL, OPTION_SIZE},
    {"time", required_argument, NULL, OPTION_TIME},
    {"shuffle", required_argument, NULL, OPTION_SHUFFLE},
    {"limit", required_argument, NULL, OPTION_LIMIT},
    {"orders", required_argument, NULL, OPTION_ORDERS},
    {"samples", required_argument, NULL, OPTION_SAMPLES},
    {"supersample", required_argument, NULL, OPTION_SUPERSAMPLE},
    {"tone-map", no_argument, NULL, OPTION_TONE_MAP},
    {"half-float-keys", no_argument, NULL, OPTION_HALF_FLOAT_KEYS},
    {"framebuffer", required_argument, NULL, OPTION_FRAMEBUFFER},
    {"rules", required_argument, NULL, OPTION_RULES},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

typedef struct Parser {
    Arena *arena;
    Settings settings;
    Strings include_folders, defines, rule_files;
} Parser;

static _Noreturn void refuse(const char *why)
{
    if (why)
        complain("%s", why);
    fputs("Try 'oitc-view --help'.\n", stderr);
    exit(EXIT_BAD_USAGE);
}

static double number_within(Arena *arena, const char *option, const char *text, double low,
                            double high, bool whole)
{
    double number = 0;
    if (!parse_number(text, &number) || number < low || number > high ||
        (whole && number != floor(number)))
        refuse(string_format(arena, "%s takes a %snumber from %.10g to %.10g, not '%s'", option,
                             whole ? "whole " : "", low, high, text));
    return number;
}

static int count_up_to(Arena *arena, const char *option, const char *text, int most)
{
    return (int)number_within(arena, option, text, 1, most, true);
}

static int choice_among(Arena *arena, const char *option, const char *const *names, int count)
{
    int choice = find_choice(optarg, names, count);
    if (choice == count)
        refuse(string_format(arena, "%s cannot be '%s'%s", option, optarg,
                             string_suggestion(arena, optarg, names, count)));
    return choice;
}

static oit_technique read_technique(Arena *arena)
{
    const char *names[OIT_TECHNIQUE_COUNT - OIT_EXACT];
    for (int i = 0; i < COUNT_OF(names); i++)
        names[i] = oit_technique_name((oit_technique)(OIT_EXACT + i));
    return (oit_technique)(OIT_EXACT + choice_among(arena, "--technique", names, COUNT_OF(names)));
}

static void read_size(Arena *arena, Settings *settings)
{
    size_t cross = strcspn(optarg, "xX");
    if (!optarg[cross])
        refuse("--size takes a width and a height, as in 1280x720");
    const char *width = string_copy(arena, optarg, cross);
    settings->width = count_up_to(arena, "--size", width, SCENE_MOST_SIDE);
    settings->height = count_up_to(arena, "--size", optarg + cross + 1, SCENE_MOST_SIDE);
}

static void read_option(Parser *parser, int option)
{
    Arena *arena = parser->arena;
    Settings *settings = &parser->settings;
    switch (option) {
    case 'o':
        settings->output = optarg;
        break;
    case 'I':
        ARRAY_PUSH(arena, parser->include_folders, optarg);
        break;
    case 'D':
        ARRAY_PUSH(arena, parser->defines, optarg);
        break;
    case OPTION_RULES:
        ARRAY_PUSH(arena, parser->rule_files, optarg);
        break;
    case OPTION_VERIFY:
        settings->verify = true;
        break;
    case OPTION_FRAMES:
        settings->frames = count_up_to(arena, "--frames", optarg, 1000000);
        break;
    case OPTION_TECHNIQUE:
        settings->technique = read_technique(arena);
        break;
    case OPTION_SIZE:
        read_size(arena, settings);
        break;
    case OPTION_TIME:
        settings->has_time = true;
        settings->time = (float)number_within(arena, "--time", optarg, -1e6, 1e6, false);
        break;
    case OPTION_SHUFFLE:
        settings->shuffle = true;
        settings->seed = (uint64_t)number_within(arena, "--shuffle", optarg, 0, UINT32_MAX, true);
        break;
    case OPTION_LIMIT:
        settings->limit = number_within(arena, "--limit", optarg, 0, 255, false);
        break;
    case OPTION_ORDERS:
        settings->orders = count_up_to(arena, "--orders", optarg, 1000);
        break;
    case OPTION_SAMPLES:
        settings->samples = count_up_to(arena, "--samples", optarg, 64);
        break;
    case OPTION_SUPERSAMPLE:
        settings->supersample = count_up_to(arena, "--supersample", optarg, 8);
        break;
    case OPTION_TONE_MAP:
        settings->tone_map = true;
        break;
    case OPTION_HALF_FLOAT_KEYS:
        settings->half_float_keys = true;
        break;
    case OPTION_FRAMEBUFFER:
        settings->format = (TargetFormat)choice_among(arena, "--framebuffer", target_format_names,
                                                      TARGET_FORMAT_COUNT);
        break;
    case 'h':
        fputs(usage, stdout);
        exit(EXIT_SUCCESS);
    case OPTION_VERSION:
        printf("oitc-view %s\n", oitc_version());
        exit(EXIT_SUCCESS);
    default:
        refuse(NULL); /* getopt has said why */
    }
}

Settings settings_parse(Arena *arena, int count, char **arguments)
{
    Parser parser = {
        .arena = arena,
        .settings = {.technique = OIT_SLICED, .supersample = 1, .orders = 3, .limit = 2}};
    for (int option; (option = getopt_long(count, arguments, "o:I:D:h", long_options, NULL)) >= 0;)
        read_option(&parser, option);
    if (count - optind != 1)
        refuse(optind == count ? "name a file to show" : "name only one file to show");
    if (parser.settings.output && !is_picture_path(parser.settings.output))
        refuse("-o takes a file that ends in .png, .jpg or .pfm");
    parser.settings.compile = (oitc_desc){.path = arguments[optind],
                                          .include_folders = parser.include_folders.items,
                                          .include_folder_count = parser.include_folders.count,
                                          .defines = parser.defines.items,
                                          .define_count = parser.defines.count,
                                          .rule_files = parser.rule_files.items,
                                          .rule_file_count = parser.rule_files.count};
    return parser.settings;
}
