#include "window/stage.h"

/* The error may be a missing include, whose name is unknown, but which will appear in a folder. */
static void watch_folders(Stage *stage, const Strings *files)
{
    const oitc_desc *compile = &stage->settings->compile;
    Arena *arena = &stage->scratch;
    Strings folders = {0};
    for (int i = 0; i < files->count; i++)
        ARRAY_PUSH(arena, folders, path_beside(arena, files->items[i], "."));
    for (int i = 0; i < compile->include_folder_count; i++)
        ARRAY_PUSH(arena, folders, compile->include_folders[i]);
    watch_add(stage->watch, &folders);
}

static World *load(Stage *stage)
{
    const Settings *settings = stage->settings;
    World *world = world_load(stage->renderer.oit, &settings->compile, stage->scratch.on_exhausted);
    watch_add(stage->watch, &world->session.dependencies);
    if (!world->ok)
        watch_folders(stage, &world->session.dependencies);
    if (world->ok && settings->shuffle)
        world_shuffle(world, settings->seed);
    return world;
}

/* Tried on a small target, so that too many are refused once and not in every frame. */
static bool choose_samples(Stage *stage)
{
    enum { USUAL_SAMPLES = 4 };
    const Settings *settings = stage->settings;
    int most = target_most_samples(settings->format);
    int usual = most < USUAL_SAMPLES ? most : USUAL_SAMPLES;
    stage->samples = settings->samples ? settings->samples : usual;
    return target_create(&stage->target, 1, 1, stage->samples, settings->format);
}

bool stage_create(Stage *stage, const Arena *arena, const Settings *settings,
                  void *(*get_proc)(const char *name))
{
    Arena empty = {.on_exhausted = arena->on_exhausted};
    *stage = (Stage){.settings = settings,
                     .watch_memory = empty,
                     .scratch = empty,
                     .technique = settings->technique,
                     .compared = settings->technique == OIT_SORTED ? OIT_SLICED : OIT_SORTED,
                     .buffer = SHOW_PICTURE,
                     .seed = settings->seed};
    stage->watch = watch_create(&stage->watch_memory);
    if (!renderer_create(&stage->renderer, get_proc, OIT_EXACT, settings->half_float_keys) ||
        !presenter_create(&stage->presenter, stage->renderer.oit) || !choose_samples(stage))
        return false;
    stage->world = load(stage);
    stage_reset(stage);
    return stage->world->ok;
}

void stage_destroy(Stage *stage)
{
    world_destroy(stage->world);
    presenter_destroy(&stage->presenter);
    target_destroy(&stage->target);
    renderer_destroy(&stage->renderer);
    watch_destroy(stage->watch);
    arena_free(&stage->watch_memory);
    arena_free(&stage->scratch);
}

void stage_reset(Stage *stage)
{
    stage->camera_moved = false;
    stage->time = stage->settings->has_time ? stage->settings->time : stage->world->scene.time;
}

void stage_show_next_buffer(Stage *stage)
{
    if (stage->buffer == SHOW_PICTURE || ++stage->layer >= stage->shown.layers) {
        stage->buffer++;
        stage->layer = 0;
    }
}

bool stage_reload_if_changed(Stage *stage)
{
    if (!watch_wait(stage->watch, 0))
        return false;
    World *world = load(stage);
    stage->stale = !world->ok;
    world_destroy(world->ok ? stage->world : world);
    if (!stage->stale)
        stage->world = world;
    return true;
}

static void scissor_columns(int left, int width, int height)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(left, 0, width, height);
}

static void draw_side(Stage *stage, Shot shot, int side)
{
    shot.technique = side == 0 ? stage->technique : stage->compared;
    render_fully(&stage->renderer, &shot);
    stage->used[side] = stage->renderer.technique;
}

static void draw_split(Stage *stage, Shot shot)
{
    int width = stage->target.width, height = stage->target.height;
    scissor_columns(0, width / 2, height);
    draw_side(stage, shot, 0);
    scissor_columns(width / 2, width - width / 2, height);
    draw_side(stage, shot, 1);
    scissor_columns(width / 2, 1, height);
    glClearBufferfv(GL_COLOR, 0, (const float[]){1, 1, 1, 1});
    glDisable(GL_SCISSOR_TEST);
}

static void present(Stage *stage)
{
    if (stage->buffer == SHOW_PICTURE ||
        !oit_get_buffer(stage->renderer.oit, stage->buffer, &stage->shown)) {
        stage->buffer = SHOW_PICTURE;
        present_picture(&stage->presenter, &stage->target);
        return;
    }
    /* Another technique has other buffers. */
    if (stage->layer >= stage->shown.layers)
        stage->layer = 0;
    present_buffer(&stage->presenter, &stage->shown, stage->layer, stage->channel,
                   stage->target.width, stage->target.height);
}

void stage_draw(Stage *stage, int width, int height, float seconds)
{
    if (width != stage->target.width || height != stage->target.height) {
        target_destroy(&stage->target);
        if (!target_create(&stage->target, width, height, stage->samples, stage->settings->format))
            return;
    }
    arena_free(&stage->scratch);
    if (!stage->camera_moved)
        stage->camera = world_camera(stage->world, (float)width / (float)height);
    stage->time += stage->paused ? 0 : seconds;
    stage->frame_ms = 1000 * seconds;
    Sight sight = sight_of(&stage->scratch, stage->world, &stage->camera, width, height);
    Shot shot = {.world = stage->world,
                 .sight = &sight,
                 .target = &stage->target,
                 .time = stage->time,
                 .frame_ms = stage->frame_ms};
    if (stage->split && stage->buffer == SHOW_PICTURE)
        draw_split(stage, shot);
    else
        draw_side(stage, shot, 0);
    present(stage);
}

const char *stage_title(Stage *stage)
{
    static const char *const channels[CHANNEL_CHOICES] = {"rgb", "r", "g", "b", "a"};
    Text title = {.arena = &stage->scratch};
    text_printf(&title, "%s%s - %s%s", stage->stale ? "(has errors) " : "",
                path_stem(title.arena, stage->settings->compile.path),
                stage->technique == OIT_AUTOMATIC ? "automatic: " : "",
                oit_technique_name(stage->used[0]));
    if (stage->buffer != SHOW_PICTURE && stage->shown.layers)
        text_printf(&title, " - %s[%d].%s", stage->shown.name, stage->layer,
                    channels[stage->channel]);
    else if (stage->buffer != SHOW_PICTURE)
        text_printf(&title, " - %s.%s", stage->shown.name, channels[stage->channel]);
    else if (stage->split)
        text_printf(&title, " | %s", oit_technique_name(stage->used[1]));
    text_printf(&title, " - %.1f ms", stage->frame_ms);
    return text_string(&title);
}
