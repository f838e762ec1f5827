/* Keeps the runtime's images: made when a frame first needs them, and freed when none has for a
 * while. Framebuffers of one size and format share a set. */
#include "gl/gl.h"

static void free_surface_images(oit_gl *gl, oit_surface *surface, uint64_t used_before)
{
    oit_image *end = surface->images + OIT_MOST_IMAGES;
    bool freed = false;
    for (oit_image *image = surface->images; image < end; image++) {
        if (image->width && image->used < used_before) {
            oit_free_image(gl, image);
            freed = true;
        }
    }
    /* A texture keeps its memory while any framebuffer has it attached. */
    for (oit_image *image = surface->images; freed && image < end; image++) {
        gl->DeleteFramebuffers(1, &image->framebuffer);
        image->framebuffer = 0;
    }
}

OIT_INTERNAL void oit_free_images(oit_gl *gl, uint64_t used_before)
{
    for (int i = 0; i < OIT_SURFACES; i++)
        free_surface_images(gl, &gl->surfaces[i], used_before);
}

static void empty_surface(oit_gl *gl, oit_surface *surface)
{
    free_surface_images(gl, surface, UINT64_MAX);
    memset(surface, 0, sizeof *surface);
}

OIT_INTERNAL void oit_forget_surface(oit_gl *gl)
{
    if (gl->host.surface)
        empty_surface(gl, gl->host.surface);
    gl->host.surface = NULL;
}

OIT_INTERNAL oit_surface *oit_surface_for(oit_gl *gl, const oit_signature *signature, bool sized)
{
    oit_surface *same = NULL, *resized = NULL, *oldest = gl->surfaces;
    for (oit_surface *surface = gl->surfaces; surface < gl->surfaces + OIT_SURFACES; surface++) {
        if (!memcmp(&surface->signature, signature, sizeof *signature))
            same = surface;
        if (surface->used && surface->framebuffer == gl->host.framebuffer && sized)
            resized = surface;
        if (surface->used < oldest->used)
            oldest = surface;
    }
    if (!same) {
        same = resized ? resized : oldest;
        empty_surface(gl, same);
        same->signature = *signature;
    }
    same->framebuffer = gl->host.framebuffer;
    same->used = gl->frame;
    return same;
}

OIT_INTERNAL oit_image *oit_image_for(const oit_gl *gl, const oit_image_plan *plan)
{
    oit_image *images = gl->host.surface->images, *free_entry = images;
    for (oit_image *image = images + OIT_MOST_IMAGES; image-- > images;) {
        if (!image->buffer)
            free_entry = image;
        else if (image->buffer == plan->buffer && image->width == plan->width &&
                 image->height == plan->height && image->samples == plan->samples)
            return image;
    }
    return free_entry;
}
