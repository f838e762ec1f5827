#include "draw/renderer.h"

#include "complain.h"

static void print_event(void *user, oit_event event, const char *message)
{
    (void)user;
    if (event >= OIT_ERROR_USAGE)
        complain("%s", message);
    else if (event == OIT_EVENT_LOWERED)
        caution("%s", message);
}

/* Bits of `best` and of all that cost less. */
static unsigned techniques_from(oit_technique best)
{
    static const oit_technique by_cost[] = {OIT_SORTED,      OIT_WEIGHTED_HALF, OIT_WEIGHTED,
                                            OIT_SLICED_HALF, OIT_SLICED,        OIT_EXACT};
    unsigned techniques = 0;
    for (int i = 0; i < COUNT_OF(by_cost) && !(techniques >> best & 1); i++)
        techniques |= 1u << by_cost[i];
    return techniques;
}

bool renderer_create(Renderer *renderer, void *(*get_proc)(const char *name), oit_technique best,
                     bool half_float_keys)
{
    *renderer = (Renderer){.layers = FEWEST_LAYERS};
    renderer->oit = oit_create(&(oit_desc){.get_proc = get_proc,
                                           .report = print_event,
                                           .techniques = techniques_from(best),
                                           .half_float_keys = half_float_keys});
    if (renderer->oit)
        glGenQueries(1, &renderer->query);
    return renderer->oit != NULL;
}

void renderer_destroy(Renderer *renderer)
{
    if (!renderer->oit)
        return;
    glDeleteQueries(1, &renderer->query);
    oit_destroy(renderer->oit);
}

static void set_camera(const Shot *shot, const int *locations, const int *slots)
{
    const Sight *sight = shot->sight;
    glUniformMatrix4fv(locations[slots[HOST_VIEW]], 1, GL_FALSE, sight->view.raw[0]);
    glUniformMatrix4fv(locations[slots[HOST_PROJECTION]], 1, GL_FALSE, sight->projection.raw[0]);
    glUniform3fv(locations[slots[HOST_EYE]], 1, sight->eye.raw);
    glUniform1f(locations[slots[HOST_TIME]], shot->time);
    glUniform2f(locations[slots[HOST_RESOLUTION]], (float)shot->target->width,
                (float)shot->target->height);
}

static bool bind(oit_context *oit, const Seen *seen)
{
    const Surface *surface = seen->instance->surface;
    /* The runtime adds the material's order, which the rank holds already. */
    oit_draw draw = {.order = seen->rank - surface->shading->desc->order};
    return draw.order ? oit_bind_with(oit, surface->material, &draw)
                      : oit_bind(oit, surface->material);
}

static void draw_pass(Renderer *renderer, const Shot *shot, const oit_pass *pass)
{
    const Seen *seen = pass->back_to_front ? shot->sight->far_to_near : shot->sight->in_order;
    renderer->pass_number++;
    for (int i = 0; i < shot->sight->count; i++) {
        const Instance *instance = seen[i].instance;
        Shading *shading = instance->surface->shading;
        if ((shot->hide_transparent && is_transparent(instance)) || !bind(renderer->oit, &seen[i]))
            continue;
        const int *locations = oit_locations(instance->surface->material);
        if (shading->last_pass != renderer->pass_number)
            set_camera(shot, locations, shading->host_slots);
        shading->last_pass = renderer->pass_number;
        glUniformMatrix4fv(locations[shading->host_slots[HOST_MODEL]], 1, GL_FALSE,
                           instance->matrix.raw[0]);
        glFrontFace(instance->mirrored ? GL_CW : GL_CCW);
        glBindVertexArray(instance->vertex_array);
        mesh_draw(instance->mesh);
    }
    glFrontFace(GL_CCW);
}

static void begin_frame(Renderer *renderer, const Shot *shot)
{
    const Target *target = shot->target;
    const Sight *sight = shot->sight;
    vec4s background = shot->world->scene.background;
    background = glms_vec4(glms_vec3_scale(glms_vec3(background), background.w), background.w);
    surfaces_animate(&shot->world->surfaces, shot->time);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
    glEnable(GL_DEPTH_TEST);
    glClearBufferfv(GL_COLOR, 0, background.raw);
    glClear(GL_DEPTH_BUFFER_BIT);
    const int *screen = sight->screen_bounds;
    oit_begin(renderer->oit,
              &(oit_frame){.framebuffer = target->framebuffer,
                           .width = target->width,
                           .height = target->height,
                           .projection = sight->projection.raw[0],
                           .technique = shot->technique,
                           .frame_ms = shot->frame_ms,
                           .screen_bounds = {screen[0], screen[1], screen[2], screen[3]},
                           .layers = renderer->layers,
                           .see_through = background.w < 1});
}

/* With `probes`, gives whether anything lay behind the peeled layers. */
static bool draw_frame(Renderer *renderer, const Shot *shot, bool probes)
{
    const oit_status *status = oit_get_status(renderer->oit);
    unsigned long empty_frames = status->frames_skipped[OIT_SKIP_NOTHING_IN_VIEW];
    GLuint any_remain = GL_FALSE;
    begin_frame(renderer, shot);
    for (const oit_pass *pass; (pass = oit_next_pass(renderer->oit));) {
        bool asks = probes && pass->remainder && !any_remain;
        if (asks)
            glBeginQuery(GL_ANY_SAMPLES_PASSED, renderer->query);
        draw_pass(renderer, shot, pass);
        if (asks) {
            glEndQuery(GL_ANY_SAMPLES_PASSED);
            glGetQueryObjectuiv(renderer->query, GL_QUERY_RESULT, &any_remain);
        }
    }
    bool empty = status->frames_skipped[OIT_SKIP_NOTHING_IN_VIEW] != empty_frames;
    renderer->technique = empty && shot->technique ? shot->technique : status->technique;
    return any_remain;
}

void render(Renderer *renderer, const Shot *shot)
{
    draw_frame(renderer, shot, false);
}

bool render_fully(Renderer *renderer, const Shot *shot)
{
    while (draw_frame(renderer, shot, true)) {
        if (renderer->layers >= MOST_LAYERS)
            return false;
        renderer->layers *= 2;
    }
    return true;
}
