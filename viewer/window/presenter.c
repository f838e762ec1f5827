#include "window/presenter.h"

#include "complain.h"
#include "world/builtin.h"

#include <cglm/struct.h>

enum { SAMPLING_SIDE = 96 };

typedef struct Levels {
    vec4s low, high;
    mat4s channels;
    int32_t raw, layer;
} Levels;

bool presenter_create(Presenter *presenter, oit_context *oit)
{
    *presenter = (Presenter){.oit = oit};
    presenter->compiled =
        oitc_compile(&(oitc_desc){.path = BUILTIN_PRESENT, .read_file = builtin_read});
    if (presenter->compiled && presenter->compiled->ok) {
        const oit_material_desc *desc = presenter->compiled->materials->desc;
        presenter->flat = oit_load(oit, desc);
        presenter->layered = oit_load_with(oit, desc, &(oit_load_desc){.options = 1});
    }
    if (!presenter->flat || !presenter->layered)
        return complain("cannot load the window's own shader");
    return target_create(&presenter->sampling, SAMPLING_SIDE, SAMPLING_SIDE, 1, TARGET_RGBA32F);
}

void presenter_destroy(Presenter *presenter)
{
    if (presenter->flat)
        oit_unload(presenter->flat);
    if (presenter->layered)
        oit_unload(presenter->layered);
    oitc_free(presenter->compiled);
    target_destroy(&presenter->sampling);
}

static void draw(const Presenter *presenter, const oit_buffer *buffer, const Levels *levels,
                 const Target *onto)
{
    oit_material *material = buffer->layers ? presenter->layered : presenter->flat;
    glBindFramebuffer(GL_FRAMEBUFFER, onto->framebuffer);
    glViewport(0, 0, onto->width, onto->height);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(0);
    oit_set_texture(material, oit_slot(material, buffer->layers ? "layers" : "picture"),
                    buffer->texture);
    oit_set(material, oit_slot(material, "layer"), &levels->layer);
    oit_set(material, oit_slot(material, "low"), &levels->low);
    oit_set(material, oit_slot(material, "high"), &levels->high);
    oit_set(material, oit_slot(material, "channels"), &levels->channels);
    oit_set(material, oit_slot(material, "raw"), &levels->raw);
    oit_bind_plain(presenter->oit, material);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindTexture(buffer->layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, 0);
}

void present_picture(const Presenter *presenter, const Target *target)
{
    target_resolve(target);
    draw(presenter, &(oit_buffer){.texture = target->color},
         &(Levels){.high = glms_vec4_one(), .channels = glms_mat4_identity()},
         &(Target){.width = target->width, .height = target->height});
}

/* Zero marks an empty texel, and takes no part in the range. */
static void read_range(const Presenter *presenter, const oit_buffer *buffer, int channel,
                       Levels *levels)
{
    float samples[SAMPLING_SIDE * SAMPLING_SIDE][4];
    Levels raw = {.channels = glms_mat4_zero(), .raw = true, .layer = levels->layer};
    raw.channels.raw[channel][0] = 1;
    draw(presenter, buffer, &raw, &presenter->sampling);
    target_read(&presenter->sampling, (Picture){SAMPLING_SIDE, SAMPLING_SIDE, samples[0]});
    float low = FLT_MAX, high = 0;
    for (int i = 0; i < COUNT_OF(samples); i++)
        if (samples[i][0] > 0) {
            low = fminf(low, samples[i][0]);
            high = fmaxf(high, samples[i][0]);
        }
    levels->low.raw[channel] = low < high ? low - (high - low) / 20 : 0;
    levels->high.raw[channel] = high > 0 ? high : 1;
}

void present_buffer(const Presenter *presenter, const oit_buffer *buffer, int layer, int channel,
                    int width, int height)
{
    Levels levels = {.channels = channel == 0 ? glms_mat4_identity() : glms_mat4_zero(),
                     .layer = layer};
    if (channel > 0)
        levels.channels.col[channel - 1] = glms_vec4_one();
    for (int i = 0; i < 4; i++)
        read_range(presenter, buffer, i, &levels);
    draw(presenter, buffer, &levels, &(Target){.width = width, .height = height});
}
