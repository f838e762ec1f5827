/* Makes textures, and images: textures that can be drawn to. */
#include "gl/gl.h"

OIT_INTERNAL oit_pixel_format oit_color_format(const oit_gl *gl, oit_storage storage, int channels)
{
    static const oit_pixel_format formats[][3] = {
        [OIT_HALF_FLOATS] = {{GL_R16F, GL_RED, GL_HALF_FLOAT, 2},
                             {GL_RG16F, GL_RG, GL_HALF_FLOAT, 4},
                             {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8}},
        [OIT_FULL_FLOATS] = {{GL_R32F, GL_RED, GL_FLOAT, 4},
                             {GL_RG32F, GL_RG, GL_FLOAT, 8},
                             {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16}},
        [OIT_BYTES] = {{GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
                       {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2},
                       {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4}}};
    if (!gl->device.es2)
        return formats[storage][channels / 2];
    /* GLES 2 has four channels only, no sized formats, and its own name for half floats. */
    oit_pixel_format format = formats[storage][2];
    format.internal = GL_RGBA;
    if (storage == OIT_HALF_FLOATS)
        format.type = GL_HALF_FLOAT_OES;
    return format;
}

static int layers_of(const oit_image *image)
{
    return image->buffer ? image->buffer->layers : 0;
}

OIT_INTERNAL void oit_fill_texture(oit_gl *gl, oit_image *image, unsigned filter,
                                   const void *texels)
{
    oit_pixel_format format = image->format;
    int layers = layers_of(image), transfer[4] = {0};
    unsigned kind = layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    int held = oit_integer(gl, layers ? GL_TEXTURE_BINDING_2D_ARRAY : GL_TEXTURE_BINDING_2D);
    if (!image->texture)
        gl->GenTextures(1, &image->texture);
    gl->BindTexture(kind, image->texture);
    oit_swap_transfer_state(gl, false, transfer);
    if (layers)
        gl->TexImage3D(kind, 0, format.internal, image->width, image->height, layers, 0,
                       format.format, format.type, texels);
    else
        gl->TexImage2D(kind, 0, format.internal, image->width, image->height, 0, format.format,
                       format.type, texels);
    oit_swap_transfer_state(gl, false, transfer);
    gl->TexParameteri(kind, GL_TEXTURE_MIN_FILTER, (int)filter);
    gl->TexParameteri(kind, GL_TEXTURE_MAG_FILTER, (int)filter);
    gl->TexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->BindTexture(kind, held);
}

OIT_INTERNAL void oit_fill_ramp(oit_gl *gl, unsigned *texture, const float *texels)
{
    oit_image ramp = {.texture = *texture,
                      .width = OIT_RAMP_TEXELS,
                      .height = 1,
                      .format = {GL_RGBA16F, GL_RGBA, GL_FLOAT, 8}};
    unsigned char bytes[4 * OIT_RAMP_TEXELS];
    /* GLES 2 cannot be relied on to filter floats. */
    if (gl->device.es2) {
        ramp.format = oit_color_format(gl, OIT_BYTES, 4);
        for (int i = 0; i < OIT_LENGTH(bytes); i++) {
            float level = texels[i] > 0 ? texels[i] * 255 + 0.5f : 0;
            bytes[i] = level < 255 ? (unsigned char)level : 255;
        }
    }
    oit_fill_texture(gl, &ramp, GL_LINEAR, gl->device.es2 ? (const void *)bytes : texels);
    *texture = ramp.texture;
}

OIT_INTERNAL void oit_delete_ramp(oit_gl *gl, unsigned texture)
{
    if (texture)
        gl->DeleteTextures(1, &texture);
    /* The end of a frame must not bind it again. */
    for (int i = 0; i < gl->saved.texture_count; i++)
        if (gl->saved.textures[i].texture == (int)texture)
            gl->saved.textures[i].texture = 0;
}

OIT_INTERNAL void oit_make_renderbuffer(const oit_gl *gl, unsigned *name, unsigned format,
                                        const oit_image *size)
{
    int held = oit_integer(gl, GL_RENDERBUFFER_BINDING);
    gl->GenRenderbuffers(1, name);
    gl->BindRenderbuffer(GL_RENDERBUFFER, *name);
    if (size->samples)
        gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, size->samples, format, size->width,
                                           size->height);
    else
        gl->RenderbufferStorage(GL_RENDERBUFFER, format, size->width, size->height);
    gl->BindRenderbuffer(GL_RENDERBUFFER, held);
}

static void attach_layer(const oit_gl *gl, const oit_image *image, int layer, unsigned point)
{
    if (image->samples)
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER,
                                    image->renderbuffers[layer]);
    else if (layers_of(image))
        gl->FramebufferTextureLayer(GL_FRAMEBUFFER, point, image->texture, 0, layer);
    else
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, image->texture, 0);
}

OIT_INTERNAL int oit_attachments_of(const oit_image *image)
{
    return layers_of(image) ? layers_of(image) : 1;
}

OIT_INTERNAL int oit_attach_image(const oit_gl *gl, const oit_image *image, int attachment)
{
    for (int layer = 0; layer < oit_attachments_of(image); layer++)
        attach_layer(gl, image, layer, GL_COLOR_ATTACHMENT0 + attachment++);
    return attachment;
}

OIT_INTERNAL void oit_bind_image(const oit_gl *gl, oit_image *image)
{
    static const unsigned none = GL_NONE;
    bool fresh = !image->framebuffer, stencil = image->format.format == GL_DEPTH_STENCIL;
    if (fresh)
        gl->GenFramebuffers(1, &image->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, image->framebuffer);
    if (!fresh)
        return;
    if (!stencil && image->format.format != GL_DEPTH_COMPONENT) {
        oit_attach_image(gl, image, 0);
        return;
    }
    gl->DrawBuffers(1, &none);
    gl->ReadBuffer(none);
    attach_layer(gl, image, 0, stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT);
}

static size_t bytes_of(const oit_image *image)
{
    return (size_t)image->width * image->height * image->format.bytes * oit_attachments_of(image) *
           (image->samples ? image->samples : 1);
}

OIT_INTERNAL void oit_free_image(oit_gl *gl, oit_image *image)
{
    if (image->width) {
        gl->DeleteRenderbuffers(OIT_MOST_TARGETS, image->renderbuffers);
        gl->DeleteFramebuffers(1, &image->framebuffer);
        gl->DeleteTextures(1, &image->texture);
    }
    gl->image_bytes -= bytes_of(image);
    memset(image, 0, sizeof *image);
}

OIT_INTERNAL bool oit_make_image(oit_gl *gl, oit_image *image, const oit_image_plan *plan,
                                 oit_pixel_format format)
{
    if (!image->width || image->format.internal != format.internal) {
        /* Only the scene's copy is sampled between texels. */
        bool filters = plan->storage == OIT_AS_HOST_COLOR &&
                       (format.internal != GL_RGBA32F || gl->device.float_filter);
        oit_free_image(gl, image);
        oit_take_errors(gl);
        image->buffer = plan->buffer;
        image->width = plan->width;
        image->height = plan->height;
        image->samples = plan->samples;
        image->format = format;
        gl->image_bytes += bytes_of(image);
        for (int i = 0; image->samples && i < oit_attachments_of(image); i++)
            oit_make_renderbuffer(gl, &image->renderbuffers[i], format.internal, image);
        if (!image->samples)
            oit_fill_texture(gl, image, filters ? GL_LINEAR : GL_NEAREST, NULL);
        oit_bind_image(gl, image);
        bool complete = oit_is_complete(gl);
        if (oit_take_errors(gl) || !complete) {
            oit_free_image(gl, image);
            return false;
        }
    }
    image->used = gl->frame;
    return true;
}
