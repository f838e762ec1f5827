#include "output/offscreen.h"

#include "cli/writing.h"
#include "complain.h"
#include "draw/renderer.h"
#include "headless.h"
#include "output/difference.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* A world, and what the camera sees of it. */
typedef struct Set {
    World *world;
    Arena sight_arena;
    Sight sight;
} Set;

typedef struct Studio {
    Arena *arena;
    const Settings *settings;
    const char *output; /* NULL: no picture is written */
    Renderer renderer;
    Set subject;
    Set reference; /* has a world only with --verify */
    Target target;
    Shot shot;
} Studio;

/* `order` 0 is the file's, unless the settings shuffle that too. */
static void arrange(const Studio *studio, Set *set, int order)
{
    const Target *target = &studio->target;
    if (order > 0 || studio->settings->shuffle)
        world_shuffle(set->world, studio->settings->seed + (uint64_t)order);
    Camera camera = world_camera(set->world, (float)target->width / (float)target->height);
    arena_free(&set->sight_arena);
    set->sight = sight_of(&set->sight_arena, set->world, &camera, target->width, target->height);
}

static void clear_away(Set *set)
{
    arena_free(&set->sight_arena);
    world_destroy(set->world);
}

static bool set_up(Studio *studio)
{
    const Settings *settings = studio->settings;
    const Scene *scene = &studio->subject.world->scene;
    int width = settings->supersample * (settings->width ? settings->width : scene->width);
    int height = settings->supersample * (settings->width ? settings->height : scene->height);
    if (width > SCENE_MOST_SIDE || height > SCENE_MOST_SIDE)
        return complain("%dx%d samples are over the limit of %d a side", width, height,
                        SCENE_MOST_SIDE);
    int samples = settings->samples ? settings->samples : 1;
    if (!target_create(&studio->target, width, height, samples, settings->format))
        return false;
    if (studio->target.samples != samples)
        caution("drawn with %d samples: this device does not have %d", studio->target.samples,
                samples);
    arrange(studio, &studio->subject, 0);
    studio->shot = (Shot){.world = studio->subject.world,
                          .sight = &studio->subject.sight,
                          .target = &studio->target,
                          .technique = settings->technique,
                          .time = settings->has_time ? settings->time : scene->time};
    return true;
}

/* Draws into the start of `picture`, which has the target's size, and gives that part. */
static Picture take(Studio *studio, const Shot *shot, Picture picture)
{
    if (!render_fully(&studio->renderer, shot))
        caution("some pixels hold over %d layers; those behind are drawn as `sliced` draws them",
                MOST_LAYERS);
    target_read(&studio->target, picture);
    if (studio->settings->tone_map)
        picture_tone_map(picture);
    return picture_shrink(picture, studio->settings->supersample);
}

static Picture blank(const Studio *studio)
{
    return picture_create(studio->arena, studio->target.width, studio->target.height);
}

static bool check_gl(void)
{
    GLenum error = glGetError();
    return error == GL_NO_ERROR || complain("GL gave error 0x%04X while drawing", error);
}

static bool photograph(Studio *studio)
{
    Picture picture = take(studio, &studio->shot, blank(studio));
    if (studio->renderer.technique != studio->shot.technique)
        caution("drawn with `%s`: `%s` cannot run here",
                oit_technique_name(studio->renderer.technique),
                oit_technique_name(studio->shot.technique));
    return check_gl() && (!studio->output || picture_write(studio->arena, picture, studio->output));
}

static bool verify(Studio *studio)
{
    const Settings *settings = studio->settings;
    Shot exact_shot = studio->shot, bare_shot = studio->shot;
    exact_shot.world = studio->reference.world;
    exact_shot.sight = &studio->reference.sight;
    exact_shot.technique = OIT_EXACT;
    bare_shot.hide_transparent = true;
    Picture canvases[] = {blank(studio), blank(studio), blank(studio)};
    Picture sheet = {0};
    const char *name = NULL;
    double worst = -1;
    size_t pixel_count = 0;
    for (int order = 0; order < settings->orders; order++) {
        if (order > 0)
            arrange(studio, &studio->subject, order);
        arrange(studio, &studio->reference, order);
        Picture bare = take(studio, &bare_shot, canvases[0]);
        Picture exact = take(studio, &exact_shot, canvases[1]);
        if (studio->renderer.technique != OIT_EXACT)
            return complain("cannot verify: `exact` cannot run here");
        Picture picture = take(studio, &studio->shot, canvases[2]);
        name = oit_technique_name(studio->renderer.technique);
        Difference difference = difference_of(picture, exact, bare);
        printf("order %d: RMSE %.2f, p99 %.1f, worst %.1f, over %zu pixels\n", order + 1,
               difference.rmse, difference.percentile_99, difference.worst, difference.pixel_count);
        pixel_count += difference.pixel_count;
        if (difference.rmse > worst) {
            worst = difference.rmse;
            sheet = difference_sheet(studio->arena, picture, exact, name);
        }
    }
    if (!check_gl() || !picture_write(studio->arena, sheet, studio->output))
        return false;
    if (pixel_count == 0) {
        caution("nothing transparent changes the picture, so there was nothing to verify");
        printf("%s: no pixel was compared; see %s\n", name, studio->output);
        return true;
    }
    bool passed = worst <= settings->limit;
    printf("%s: RMSE %.2f against exact, in 8-bit sRGB steps: %s the limit of %g; see %s\n", name,
           worst, passed ? "within" : "OVER", settings->limit, studio->output);
    return passed;
}

static double milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static int compare_doubles(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* A frame has been drawn already, so no shader is compiled in these. */
static void time_frames(Studio *studio)
{
    int count = studio->settings->frames;
    double *times = ARENA_ARRAY(studio->arena, double, count);
    for (int i = 0; i < count; i++) {
        double start = milliseconds_now();
        render(&studio->renderer, &studio->shot);
        target_resolve(&studio->target);
        glFinish();
        times[i] = milliseconds_now() - start;
    }
    qsort(times, (size_t)count, sizeof *times, compare_doubles);
    printf("%s: median frame time %.3f ms\n", oit_technique_name(studio->renderer.technique),
           (times[(count - 1) / 2] + times[count / 2]) / 2);
}

/* Refuses a file that the world was read from. */
static bool choose_output(Studio *studio)
{
    const Settings *settings = studio->settings;
    studio->output = settings->output;
    if (!studio->output && settings->verify)
        studio->output = string_format(studio->arena, "%s.verify.png",
                                       path_stem(studio->arena, settings->compile.path));
    if (!studio->output)
        return true;
    prepare_path(studio->arena, studio->output);
    const Strings *inputs = &studio->subject.world->session.dependencies;
    for (int i = 0; i < inputs->count; i++)
        if (is_same_file(studio->output, inputs->items[i]))
            return complain("writing '%s' would replace the input '%s'; name another file with -o",
                            studio->output, inputs->items[i]);
    return true;
}

static bool work(Studio *studio)
{
    const Settings *settings = studio->settings;
    /* A device that lacks the technique falls to one of the tiers below it. */
    oit_technique best = settings->verify ? OIT_EXACT : settings->technique;
    if (!renderer_create(&studio->renderer, headless_get_proc, best, settings->half_float_keys))
        return false;
    studio->subject.world =
        world_load(studio->renderer.oit, &settings->compile, studio->arena->on_exhausted);
    if (!studio->subject.world->ok || !choose_output(studio) || !set_up(studio))
        return false;
    if (settings->verify) {
        studio->reference.world = world_load_as_declared(studio->subject.world);
        if (!studio->reference.world->ok)
            return false;
    }
    bool ok = settings->verify ? verify(studio) : photograph(studio);
    if (settings->frames > 0)
        time_frames(studio);
    return ok;
}

bool run_offscreen(Arena *arena, const Settings *settings)
{
    const char *why = NULL;
    Headless *headless = headless_create(&(HeadlessDesc){0}, &why);
    if (!headless)
        return complain("%s", why);
    const Set empty = {.sight_arena = {.on_exhausted = arena->on_exhausted}};
    Studio studio = {.arena = arena, .settings = settings, .subject = empty, .reference = empty};
    bool ok = work(&studio);
    clear_away(&studio.reference);
    clear_away(&studio.subject);
    target_destroy(&studio.target);
    renderer_destroy(&studio.renderer);
    headless_destroy(headless);
    return ok;
}
