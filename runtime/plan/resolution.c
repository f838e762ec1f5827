/* The size and format of each buffer, and the passes at half resolution. */
#include "plan/plan.h"

#include <string.h>

enum { HALF_MARGIN = 2 }; /* texels drawn past the region, for the upsample to read */

OIT_INTERNAL bool oit_is_halved(const oit_plan *plan, const oit_buffer_row *buffer)
{
    return buffer && buffer->follows_resolution && OIT_HAS(plan->technique, half_resolution);
}

static oit_storage storage_of(const oit_plan *plan, oit_format format)
{
    const oit_settings *settings = &plan->abilities->settings;
    if (format >= OIT_FORMAT_BYTE)
        return (oit_storage)(OIT_BYTES + (format - OIT_FORMAT_BYTE));
    /* Plain blending into full floats would keep what a long sum of half floats rounds away. */
    bool long_sums =
        settings->float_long_sums || (settings->float_keys && plan->target.full_floats);
    bool full = settings->float_sums || (format == OIT_FORMAT_KEY && settings->float_keys) ||
                (format == OIT_FORMAT_LONG_SUM && long_sums);
    return full ? OIT_FULL_FLOATS : OIT_HALF_FLOATS;
}

OIT_INTERNAL oit_image_plan oit_plan_image(const oit_plan *plan, const oit_buffer_row *buffer)
{
    oit_image_plan image = {buffer, plan->frame.width, plan->frame.height, 0, 0, 0};
    if (!buffer)
        return image;
    /* A viewport's odd origin and odd size each reach one texel past half. */
    if (oit_is_halved(plan, buffer)) {
        image.width = image.width / 2 + 2;
        image.height = image.height / 2 + 2;
    }
    image.storage = storage_of(plan, (oit_format)buffer->format);
    image.channels = buffer->holds_light && plan->has_light ? 4 : buffer->channels;
    return image;
}

OIT_INTERNAL void oit_plan_resolution(oit_plan *plan, oit_pass_plan *pass)
{
    oit_pass_values *values = &plan->values;
    const oit_box *full = &plan->host.viewport;
    bool halved = oit_is_halved(plan, pass->step->targets[0]);
    values->point.shrink = halved;
    memset(&values->pixel, 0, sizeof values->pixel);
    oit_image_plan image = oit_plan_image(plan, &oit_half_depth);
    values->texel.width = 1 / (float)image.width;
    values->texel.height = 1 / (float)image.height;
    if (!OIT_HAS(plan->technique, half_resolution))
        return;

    oit_box half = *full, drawn = plan->region;
    oit_halve(&half);
    oit_halve(&drawn);
    oit_grow(&drawn, HALF_MARGIN);
    oit_confine(&drawn, &half);
    const oit_box whole = {0, 0, image.width, image.height};
    oit_confine(&drawn, &whole);
    float across = (float)full->width / (float)half.width;
    float up = (float)full->height / (float)half.height;
    float left = (float)full->x - across * (float)half.x;
    float bottom = (float)full->y - up * (float)half.y;
    values->halving.across = 1 / across;
    values->halving.up = 1 / up;
    values->halving.left = -left / across;
    values->halving.bottom = -bottom / up;
    /* A material that is drawn at full resolution must see its own pixel. */
    if (pass->step->classes && !halved)
        return;
    values->pixel.extra_width = across - 1;
    values->pixel.extra_height = up - 1;
    values->pixel.left = left;
    values->pixel.bottom = bottom;
    oit_centres_of(&drawn, 1, 1, &values->region);
    oit_centres_of(&plan->visible, 1, 1, &values->sceneRegion);
    if (halved) {
        pass->viewport = half;
        pass->scissor = drawn;
    }
}
