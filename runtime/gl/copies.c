/* Copies the host's colour and depth into our images. */
#include "gl/gl.h"

static void blit(const oit_gl *gl, const oit_box *box, unsigned mask)
{
    int right = box->x + box->width, top = box->y + box->height;
    oit_test_scissor(gl, false);
    gl->BlitFramebuffer(box->x, box->y, right, top, box->x, box->y, right, top, mask, GL_NEAREST);
}

static bool blit_as(oit_gl *gl, const oit_pass_plan *pass, oit_pixel_format format, unsigned mask)
{
    const oit_image_plan *plan = &pass->images[OIT_FIRST_TARGET];
    oit_image *image = oit_image_for(gl, plan);
    bool first = !image->texture;
    if (!oit_make_image(gl, image, plan, format))
        return false;
    if (pass->stencil && format.format == GL_DEPTH_STENCIL)
        mask |= GL_STENCIL_BUFFER_BIT;
    oit_bind_image(gl, image);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, gl->host.framebuffer);
    blit(gl, &pass->scissor, mask);
    /* A blit does not fail or work by turns, so errors are read once. */
    if (first && oit_take_errors(gl))
        oit_free_image(gl, image);
    return image->texture;
}

/* A depth blit needs the very same format, which the sizes only hint at. */
static bool copy_depth(oit_gl *gl, const oit_pass_plan *pass)
{
    enum { WITH_STENCIL = 1, FLOAT_DEPTH = 2, DEPTH_16 = 4, DEPTH_32 = 5 };
    /* Window systems hand out 32-bit integer depth, which GLES has no sized name for. */
    static const oit_pixel_format formats[] = {
        {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4},
        {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4},
        {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4},
        {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8},
        {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2},
        {GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4},
        {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4}};
    oit_surface *surface = gl->host.surface;
    const oit_signature *host = &surface->signature;
    /* Chromium's canvas has a stencil that it reports only if it was asked for. */
    bool stencil = host->stencil_bits || (gl->device.webgl && !gl->host.framebuffer);
    int likely = (host->depth_type == GL_FLOAT ? FLOAT_DEPTH : 0) + (stencil ? WITH_STENCIL : 0);
    if (host->depth_bits != 24 && host->depth_type != GL_FLOAT)
        likely = host->depth_bits == 16 ? DEPTH_16 : DEPTH_32 + !gl->device.desktop;
    bool known = surface->depth_format.internal;
    for (int i = 0; i < (known ? 1 : OIT_LENGTH(formats)); i++) {
        oit_pixel_format format =
            known ? surface->depth_format : formats[(likely + i) % OIT_LENGTH(formats)];
        if (blit_as(gl, pass, format, GL_DEPTH_BUFFER_BIT)) {
            surface->depth_format = format;
            return true;
        }
    }
    return false;
}

/* A multisampled blit needs the host's own format; any other converts. */
static oit_pixel_format host_color_format(const oit_gl *gl)
{
    const oit_signature *host = &gl->host.surface->signature;
    int red = host->red_bits;
    if (host->color_encoding == GL_SRGB)
        return (oit_pixel_format){GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};
    if (red == 11)
        return (oit_pixel_format){GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT, 4};
    if (host->color_type == GL_FLOAT)
        return oit_color_format(gl, red == 32 && host->samples ? OIT_FULL_FLOATS : OIT_HALF_FLOATS,
                                4);
    if (red == 10)
        return (oit_pixel_format){GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4};
    if (!host->alpha_bits && red == 5)
        return (oit_pixel_format){GL_RGB565, GL_RGB, GL_UNSIGNED_BYTE, 4};
    if (!host->alpha_bits)
        return (oit_pixel_format){GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE, 4};
    return oit_color_format(gl, OIT_BYTES, 4);
}

/* What the host draws to need not be what it reads from. */
static bool copy_color(oit_gl *gl, const oit_pass_plan *pass)
{
    unsigned framebuffer = gl->host.framebuffer;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    int reading = oit_integer(gl, GL_READ_BUFFER);
    if (framebuffer)
        gl->ReadBuffer(gl->host.draw_buffer);
    bool copied = blit_as(gl, pass, host_color_format(gl), GL_COLOR_BUFFER_BIT);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    if (framebuffer)
        gl->ReadBuffer(reading);
    return copied;
}

OIT_INTERNAL oit_obstacle oit_copy_from_host(oit_gl *gl, const oit_pass_plan *pass)
{
    bool color = pass->images[OIT_FIRST_TARGET].storage == OIT_AS_HOST_COLOR;
    gl->exhausted = false;
    if (!gl->device.es2 && (color ? copy_color(gl, pass) : copy_depth(gl, pass)))
        return OIT_NO_OBSTACLE;
    if (gl->exhausted)
        return OIT_NO_MEMORY;
    return color ? OIT_CANNOT_COPY_COLOR : OIT_CANNOT_COPY_DEPTH;
}

/* A blit reads one attachment and writes to all draw buffers, so the layers go one by one. */
OIT_INTERNAL void oit_average_samples(const oit_gl *gl, oit_image *twin, oit_image *image,
                                      const oit_box *box)
{
    unsigned points[OIT_MOST_TARGETS] = {GL_NONE};
    oit_bind_image(gl, twin);
    oit_bind_image(gl, image);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, twin->framebuffer);
    for (int layer = 0; layer < oit_attachments_of(image); layer++) {
        points[layer] = GL_COLOR_ATTACHMENT0 + layer;
        gl->ReadBuffer(points[layer]);
        gl->DrawBuffers(layer + 1, points);
        blit(gl, box, GL_COLOR_BUFFER_BIT);
        points[layer] = GL_NONE;
    }
}
